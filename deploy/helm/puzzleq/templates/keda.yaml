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
{{- $fastLag := int $keda.fastLag }}
{{- $slowLag := int ($keda.slowLag | default .Values.worker.threads) }}
{{- /* The slow lane's own group would count every finished job behind a running one, and the backlog group doesn't. */}}
{{- $lanes := list
    (dict "name" "fast" "topic" "" "group" ".workers" "lag" $fastLag "weight" $slowLag)
    (dict "name" "slow" "topic" ".slow" "group" ".workers.backlog" "lag" $slowLag "weight" $fastLag) }}
{{- $queues := list "express" }}
{{- range until (int $keda.queues) }}{{ $queues = append $queues (add1 . | toString) }}{{ end }}
{{- $terms := list }}
{{- range $queue := $queues }}
{{- range $lanes }}{{ $terms = append $terms (printf "%d * %s%s" .weight .name $queue) }}{{ end }}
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
  advanced:
    # The queues share the workers, so their needs add up. By itself, the autoscaler would take the largest.
    scalingModifiers:
      formula: {{ join " + " $terms | quote }}
      target: {{ mul $fastLag $slowLag | quote }}
      metricType: AverageValue
    {{- with $keda.behavior }}
    horizontalPodAutoscalerConfig:
      behavior: {{ toJson . }}
    {{- end }}
  # Each topic is named, since KEDA would otherwise watch only those on which a group has committed.
  triggers:
    {{- range $queue := $queues }}
    {{- range $lane := $lanes }}
    {{- $own := dict
        "bootstrapServers" (include "puzzleq.servers" $)
        "topic" (print $prefix ".jobs" (eq $queue "1" | ternary "" (print "." $queue)) $lane.topic)
        "consumerGroup" (print $prefix $lane.group)
        "lagThreshold" (toString $lane.lag) }}
    - type: kafka
      name: {{ $lane.name }}{{ $queue }}
      metadata:
        {{- mergeOverwrite $own $fixed (default dict $keda.metadata) | toYaml | nindent 8 }}
      {{- with $keda.authenticationRef }}
      authenticationRef: {{ toJson . }}
      {{- end }}
    {{- end }}
    {{- end }}
{{- end }}
