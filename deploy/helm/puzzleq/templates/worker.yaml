{{- $threads := int .Values.worker.threads }}
{{- $args := list "worker" "--wait-for-kafka" (print "--threads=" $threads) "--metrics-host=0.0.0.0" "--metrics-port=9400" }}
{{- include "puzzleq.service" (dict "root" . "part" "worker" "port" 9400 "args" $args "cores" $threads "grace" 30 "scaled" .Values.keda.enabled) }}
