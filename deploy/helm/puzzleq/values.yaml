# docs/guides/kubernetes.md explains these. values.schema.json refuses any other key.

# No image is published: build the Dockerfile, and push it where your cluster can pull it.
image:
  repository: puzzleq
  tag: "" # the chart's appVersion
  pullPolicy: IfNotPresent
  pullSecrets: [] # names of Secrets

kafka:
  bootstrapServers: "" # kafka.NAMESPACE.svc:9092
  topicPrefix: puzzleq
  # For topics that don't exist yet. A replication factor of 0 takes 3, or as many as there are brokers.
  partitions: 24
  replicationFactor: 0
  # Client properties: their text, or a Secret with the key client.properties. All its keys are files in /etc/puzzleq.
  properties: ""
  existingSecret: ""

worker:
  replicas: 2 # unless KEDA is on
  threads: 2
  cpu: 2 # a request, with no limit
  memory: 2Gi # request and limit; the heap is three quarters of it, less 192Mi
  tmpSize: 256Mi
  maxUnavailable: 1 # the disruption budget
  args: []
  javaOpts: ""
  nodeSelector: {}
  tolerations: []
  affinity: {}

ingest:
  enabled: true
  replicas: 2
  cpu: 500m
  memory: 1Gi
  tmpSize: 4Gi # results wait in /tmp until it is their turn
  drainSeconds: 120 # how long uploads and downloads may go on once a pod is told to stop
  maxUnavailable: 1
  args: []
  javaOpts: ""
  nodeSelector: {}
  tolerations: []
  affinity: {}
  # At most one of these three. With none, the chart makes a random token.
  token: ""
  existingSecret: "" # with the key token
  noAuth: false
  tokensSecret: "" # the owners' tokens, in the key tokens. The token above is then the admin's
  service:
    type: ClusterIP
    port: 8080
    annotations: {}

keda:
  enabled: false
  minReplicas: 0
  maxReplicas: 12
  queues: 4 # as many as `puzzleq setup` prints
  # Unfinished jobs for each worker. A slowLag of 0 takes worker.threads.
  fastLag: 100000
  slowLag: 0
  pollingInterval: 15
  cooldownPeriod: 300
  authenticationRef: {} # name, and kind if it is a ClusterTriggerAuthentication
  metadata: {} # further settings for each trigger, such as tls or sasl
  behavior: # of the HorizontalPodAutoscaler
    scaleDown:
      stabilizationWindowSeconds: 300

serviceAccount:
  annotations: {}

# For the pods of both services.
logFormat: text # or json
env: []
volumes: []
volumeMounts: []
initContainers: []
podAnnotations: {}
podLabels: {}
