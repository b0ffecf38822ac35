{{- $ingest := .Values.ingest }}
{{- if $ingest.enabled }}
{{- if gt (list $ingest.token $ingest.existingSecret $ingest.noAuth | compact | len) 1 }}
{{- fail "set only one of ingest.token, ingest.existingSecret and ingest.noAuth" }}
{{- end }}
{{- if and $ingest.noAuth $ingest.tokensSecret }}
{{- fail "set only one of ingest.tokensSecret and ingest.noAuth" }}
{{- end }}
{{- $name := include "puzzleq.name" . }}
{{- $args := list "ingest" "--host=0.0.0.0" "--port=8080" }}
{{- /* With --reuse-values, an older release's values have no drainSeconds. */}}
{{- $drain := hasKey $ingest "drainSeconds" | ternary $ingest.drainSeconds 120 | int }}
{{- $args = concat $args (list (print "--drain-seconds=" $drain) (print "--max-temp=" $ingest.tmpSize)) }}
{{- $this := dict "root" . "part" "ingest" "port" 8080 "cores" 2 "grace" (add $drain 15) "tokenSecret" $ingest.existingSecret }}

{{- if $ingest.noAuth }}
{{- $args = append $args "--no-auth" }}
{{- $host := print $name "-ingest" }}
{{- range list "" (print "." .Release.Namespace) ".svc" ".cluster.local" }}
{{- $host = print $host . }}
{{- $args = append $args (print "--allow-host=" $host) }}
{{- end }}
{{- else if not $ingest.existingSecret }}
{{- $secret := print $name "-token" }}
{{- $kept := lookup "v1" "Secret" .Release.Namespace $secret | dig "data" "token" "" | b64dec }}
{{- $token := coalesce $ingest.token $kept (randAlphaNum 40) }}
{{- $_ := set $this "tokenSecret" $secret }}
{{- $_ := set $this "tokenChecksum" (sha256sum $token) }}
apiVersion: v1
kind: Secret
metadata:
  {{- include "puzzleq.metadata" (dict "root" . "part" "token") | nindent 2 }}
data:
  token: {{ b64enc $token | quote }}
---
{{- end }}
{{ include "puzzleq.service" (set $this "args" $args) }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "puzzleq.metadata" $this | nindent 2 }}
  {{- with $ingest.service.annotations }}
  annotations: {{ toJson . }}
  {{- end }}
spec:
  type: {{ $ingest.service.type }}
  selector:
    {{- include "puzzleq.selector" $this | nindent 4 }}
  ports:
    - {name: http, port: {{ int $ingest.service.port }}, targetPort: http}
{{- end }}
