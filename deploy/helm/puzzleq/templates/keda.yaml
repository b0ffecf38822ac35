{{- $keda := .Values.keda }}
{{- if $keda.enabled }}
{{- if gt (int $keda.minReplicas) (int $keda.maxReplicas) }}
{{- fail "keda.minReplicas is more than keda.maxReplicas" }}
{{- end }}
{{- $prefix := .Values.kafka.topicPrefix }}
{{- /* With these, jobs on a partition that has no commit yet wake a worker, and a long search keeps one awake. */}}
{{- $fixed := dict "offsetResetPolicy" "earliest" "scaleToZeroOnInvalidOffset" "false" "excludePersistentLag" "false" }}
{{- range $key, $_ := $keda.metadata }}
{{- if or (hasKey $fixed $key) (has $key (list "topic" "consumerGroup" "lagThreshold" "activationLagThreshold")) }}
{{- fail (printf "keda.metadata can't set %s, which the chart decides" $key) }}
{{- end }}
{{- end }}
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  {{- include "puzzleq.metadata" (dict "root" . "part" "worker") | nindent 2 }}
spec:
  scaleTargetRef:
    name: {{ include "puzzleq.name" . }}-worker
  minReplicaCount: {{ int $keda.minReplicas }}
  maxReplicaCount: {{ int $keda.maxReplicas }}
  pollingInterval: {{ int $keda.pollingInterval }}
  cooldownPeriod: {{ int $keda.cooldownPeriod }}
  {{- with $keda.behavior }}
  advanced:
    horizontalPodAutoscalerConfig:
      behavior: {{ toJson . }}
  {{- end }}
  # Each topic is named, since KEDA would otherwise watch only those on which a group has committed.
  triggers:
    {{- range $queue := until (int $keda.queues) }}
    {{- range $lane, $lag := dict "" $keda.fastLag ".slow" $keda.slowLag }}
    {{- $own := dict
        "bootstrapServers" (include "puzzleq.servers" $)
        "topic" (print $prefix ".jobs" (eq $queue 0 | ternary "" (printf ".%d" (add1 $queue))) $lane)
        "consumerGroup" (print $prefix ".workers" $lane)
        "lagThreshold" (int $lag | toString) }}
    - type: kafka
      metadata:
        {{- mergeOverwrite $own $fixed (default dict $keda.metadata) | toYaml | nindent 8 }}
      {{- with $keda.authenticationRef }}
      authenticationRef: {{ toJson . }}
      {{- end }}
    {{- end }}
    {{- end }}
{{- end }}
