# Secrets that the chart makes, and every way to add to a pod.
image: {repository: registry.example/puzzleq, tag: "1", pullSecrets: [registry]}
kafka:
  bootstrapServers: a.example:9093,b.example:9093
  replicationFactor: 3
  properties: |
    security.protocol=SSL
worker:
  threads: 8
  cpu: 7.5
  memory: 3Gi
  maxUnavailable: 25%
  javaOpts: -XX:+UseG1GC
  nodeSelector: {pool: batch}
  tolerations: [{key: batch, operator: Exists}]
ingest:
  token: for-the-check
  tokensSecret: owners
  memory: 640Mi
  args: [--max-body=1G]
  service: {type: LoadBalancer, port: 80, annotations: {example.com/internal: "true"}}
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - topologyKey: kubernetes.io/hostname
          labelSelector: {matchLabels: {app.kubernetes.io/component: ingest}}
serviceAccount:
  annotations: {example.com/role: puzzleq}
logFormat: json
env: [{name: PUZZLEQ_CLASSPATH, value: /plugins/*}]
volumes: [{name: plugins, emptyDir: {}}]
volumeMounts: [{name: plugins, mountPath: /plugins, readOnly: true}]
initContainers:
  - name: plugins
    image: registry.example/kafka-plugins:1
    command: [cp, /auth.jar, /plugins]
    volumeMounts: [{name: plugins, mountPath: /plugins}]
    securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
podAnnotations: {example.com/owner: research}
podLabels: {team: research}
