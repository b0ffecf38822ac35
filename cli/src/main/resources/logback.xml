<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <filter class="io.puzzleq.cli.log.LogRateLimiter"/>
    <encoder class="ch.qos.logback.core.encoder.LayoutWrappingEncoder">
      <charset>UTF-8</charset>
      <layout class="io.puzzleq.cli.log.LogLayout"/>
    </encoder>
  </appender>
  <logger name="io.puzzleq" level="${PUZZLEQ_LOG:-INFO}"/>
  <logger name="io.puzzleq.Events" level="${puzzleq.events:-OFF}"/>
  <!-- Jetty's debug lines have the headers of requests, and so their tokens. -->
  <logger name="org.eclipse.jetty" level="OFF"/>
  <logger name="io.javalin" level="OFF"/>
  <!-- Kafka logs every retry. What matters of it reaches the user as a sentence of ours. -->
  <root level="${PUZZLEQ_LOG_KAFKA:-OFF}">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
