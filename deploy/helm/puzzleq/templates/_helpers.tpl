{{/* Short enough for KEDA's autoscaler, keda-hpa-NAME-worker, to fit in 63 characters. */}}
{{- define "puzzleq.name" -}}
{{ contains "puzzleq" .Release.Name | ternary .Release.Name (print .Release.Name "-puzzleq") | trunc 47 | trimSuffix "-" }}
{{- end }}

{{- define "puzzleq.servers" -}}
{{ .Values.kafka.bootstrapServers | default (printf "kafka.%s.svc:9092" .Release.Namespace) }}
{{- end }}

{{/* The rest take a dict: root is the chart's context, and part names the object, such as worker or ingest. */}}
{{- define "puzzleq.selector" -}}
app.kubernetes.io/name: puzzleq
app.kubernetes.io/instance: {{ .root.Release.Name | quote }}
app.kubernetes.io/component: {{ .part }}
{{- end }}

{{- define "puzzleq.metadata" -}}
name: {{ include "puzzleq.name" .root }}-{{ .part }}
namespace: {{ .root.Release.Namespace | quote }}
labels:
  {{- include "puzzleq.selector" . | nindent 2 }}
  app.kubernetes.io/managed-by: {{ .root.Release.Service }}
{{- end }}

{{/* In MiB. What is left is for classes, compiled code, stacks, the collector's tables and network buffers. */}}
{{- define "puzzleq.heap" -}}
{{- $own := get .root.Values .part }}
{{- $limit := mul (regexFind "[0-9]+" $own.memory | atoi) (hasSuffix "Gi" $own.memory | ternary 1024 1) }}
{{- $heap := sub (div (mul $limit 3) 4) 192 }}
{{- $needed := max 256 (mul 128 ($own.threads | default 0)) }}
{{- if lt $heap $needed }}
{{- fail (printf "%s.memory is too small: a heap of %dMi%s takes at least %dMi" .part $needed
    (gt $needed 256 | ternary ", 128Mi for each of worker.threads," "") (div (add (mul (add $needed 192) 4) 2) 3)) }}
{{- end }}
{{- $heap }}
{{- end }}

{{/* A Deployment and its disruption budget. Also takes port, args, cores, grace, scaled, and for a token its Secret and checksum. */}}
{{- define "puzzleq.service" -}}
{{- $values := .root.Values }}
{{- $own := get $values .part }}
{{- $kafka := $values.kafka }}
{{- $name := include "puzzleq.name" .root }}
{{- $properties := $kafka.properties | empty | ternary $kafka.existingSecret (print $name "-kafka") }}

{{- $env := dict
    "JAVA_OPTS" (printf "-Xmx%sm -XX:ActiveProcessorCount=%d %s" (include "puzzleq.heap" .) (int .cores) (default "" $own.javaOpts) | trim)
    "PUZZLEQ_BOOTSTRAP_SERVER" (include "puzzleq.servers" .root)
    "PUZZLEQ_TOPIC_PREFIX" $kafka.topicPrefix
    "PUZZLEQ_PARTITIONS" (int $kafka.partitions) }}
{{- with $kafka.replicationFactor }}{{ $_ := set $env "PUZZLEQ_REPLICATION_FACTOR" (int .) }}{{ end }}
{{- if $properties }}{{ $_ := set $env "PUZZLEQ_COMMAND_CONFIG" "/etc/puzzleq/client.properties" }}{{ end }}
{{- if $own.tokensSecret }}{{ $_ := set $env "PUZZLEQ_TOKENS_FILE" "/etc/puzzleq-owners/tokens" }}{{ end }}
{{- if eq $values.logFormat "json" }}{{ $_ := set $env "PUZZLEQ_LOG_FORMAT" "json" }}{{ end }}
{{- range $values.env }}
{{- if or (hasKey $env .name) (eq .name "PUZZLEQ_TOKEN") }}
{{- fail (printf "env can't set %s, which has a value of its own in this chart" .name) }}
{{- end }}
{{- end }}

{{- $annotations := dict "prometheus.io/scrape" "true" "prometheus.io/port" (toString .port) "prometheus.io/path" "/metrics" }}
{{- with $kafka.properties }}{{ $_ := set $annotations "checksum/kafka" (sha256sum .) }}{{ end }}
{{- with .tokenChecksum }}{{ $_ := set $annotations "checksum/token" . }}{{ end -}}

apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "puzzleq.metadata" . | nindent 2 }}
spec:
  {{- if not .scaled }}
  replicas: {{ int $own.replicas }}
  {{- end }}
  {{- /*
  Two releases must not run side by side, so the old pods stop first. Server-side apply can't change a Deployment with
  Kubernetes' default strategy to Recreate in one step. Such a Deployment gets the nearest rolling update this once.
  */}}
  strategy:
    {{- if lookup "apps/v1" "Deployment" .root.Release.Namespace (print $name "-" .part) | dig "spec" "strategy" "rollingUpdate" "maxSurge" 0 }}
    type: RollingUpdate
    rollingUpdate: {maxSurge: 0, maxUnavailable: 100%}
    {{- else }}
    type: Recreate
    {{- end }}
  selector:
    matchLabels:
      {{- include "puzzleq.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (include "puzzleq.selector" . | fromYaml) (default dict $values.podLabels) | toYaml | nindent 8 }}
      annotations:
        {{- mergeOverwrite $annotations (default dict $values.podAnnotations) | toYaml | nindent 8 }}
    spec:
      serviceAccountName: {{ $name }}-pods
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: {{ .grace }}
      # A Service whose name starts with puzzleq would add PUZZLEQ_* variables.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      {{- with $values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      {{- range $key, $value := merge (pick $own "nodeSelector" "tolerations" "affinity") (pick $values "initContainers") }}
      {{- if $value }}
      {{ $key }}: {{ toJson $value }}
      {{- end }}
      {{- end }}
      containers:
        - name: {{ .part }}
          image: {{ printf "%s:%s" $values.image.repository ($values.image.tag | default .root.Chart.AppVersion) | quote }}
          imagePullPolicy: {{ $values.image.pullPolicy }}
          args: {{ concat .args (default list $own.args) | toJson }}
          env:
            {{- range $key, $value := $env }}
            - {name: {{ $key }}, value: {{ quote $value }}}
            {{- end }}
            {{- with .tokenSecret }}
            - name: PUZZLEQ_TOKEN
              valueFrom:
                secretKeyRef: {name: {{ quote . }}, key: token}
            {{- end }}
            {{- range $values.env }}
            - {{ toJson . }}
            {{- end }}
          ports:
            - {name: http, containerPort: {{ .port }}}
          # Only /readyz depends on Kafka, so an outage restarts nothing. Ingest's waits 3 s for it.
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            timeoutSeconds: 5
          {{- if eq .part "ingest" }}
          # Requests keep coming until every node has heard that the pod is leaving.
          lifecycle:
            preStop:
              exec: {command: [sleep, "5"]}
          {{- end }}
          resources:
            requests: {cpu: {{ quote $own.cpu }}, memory: {{ $own.memory }}}
            limits: {memory: {{ $own.memory }}}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            {{- if $properties }}
            - {name: kafka, mountPath: /etc/puzzleq, readOnly: true}
            {{- end }}
            {{- /* The whole folder is mounted, because the kubelet doesn't update a single file. */}}
            {{- if $own.tokensSecret }}
            - {name: owners, mountPath: /etc/puzzleq-owners, readOnly: true}
            {{- end }}
            {{- range $values.volumeMounts }}
            - {{ toJson . }}
            {{- end }}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: {{ $own.tmpSize }}}
        {{- with $properties }}
        - name: kafka
          secret: {secretName: {{ quote . }}}
        {{- end }}
        {{- with $own.tokensSecret }}
        - name: owners
          secret: {secretName: {{ quote . }}}
        {{- end }}
        {{- range $values.volumes }}
        - {{ toJson . }}
        {{- end }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "puzzleq.metadata" . | nindent 2 }}
spec:
  maxUnavailable: {{ toJson $own.maxUnavailable }}
  # While Kafka is away no pod is ready, which must not keep a node from being drained.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "puzzleq.selector" . | nindent 6 }}
{{- end }}
