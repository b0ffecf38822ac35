apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "puzzleq.metadata" (dict "root" . "part" "pods") | nindent 2 }}
  {{- with .Values.serviceAccount.annotations }}
  annotations: {{ toJson . }}
  {{- end }}
{{- with .Values.kafka.properties }}
{{- if $.Values.kafka.existingSecret }}
{{- fail "set only one of kafka.properties and kafka.existingSecret" }}
{{- end }}
---
apiVersion: v1
kind: Secret
metadata:
  {{- include "puzzleq.metadata" (dict "root" $ "part" "kafka") | nindent 2 }}
data:
  client.properties: {{ b64enc . | quote }}
{{- end }}
