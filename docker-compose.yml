# ./puzzleq --version && docker compose up --build --scale worker=4
x-puzzleq: &puzzleq
  build:
    context: .
    args:
      JRE_IMAGE: ${JRE_IMAGE:-eclipse-temurin:17-jre}
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    - kafka

services:
  kafka:
    image: ${KAFKA_IMAGE:-apache/kafka:4.4.0}
    restart: unless-stopped
    # KAFKA-20734: a broker that loses its partitions while it runs can drop commits and aborts. So its session
    # never runs out, and before a restart the controller runs alone to end the old one.
    command:
      - bash
      - -c
      - |
        [ -f /var/lib/kafka/data/meta.properties ] && env -u KAFKA_ADVERTISED_LISTENERS KAFKA_PROCESS_ROLES=controller \
          KAFKA_LISTENERS=CONTROLLER://localhost:9093 KAFKA_BROKER_SESSION_TIMEOUT_MS=1000 timeout 20 /etc/kafka/docker/run
        exec /etc/kafka/docker/run
    ports:
      - "127.0.0.1:9092:9092"
    volumes:
      - kafka-data:/var/lib/kafka/data
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_LISTENERS: HOST://:9092,INTERNAL://:19092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: HOST://127.0.0.1:9092,INTERNAL://kafka:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: HOST:PLAINTEXT,INTERNAL:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INTERNAL
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_BROKER_HEARTBEAT_INTERVAL_MS: 500
      KAFKA_BROKER_SESSION_TIMEOUT_MS: 2147483647
      KAFKA_CONTROLLED_SHUTDOWN_ENABLE: "false"
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      # There is one copy of the data, so each write reaches the disk before it is acknowledged.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: 1
      KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS: 1
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_NUM_PARTITIONS: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      # A killed worker's transaction hides later results until the next sweep after its timeout.
      KAFKA_TRANSACTION_ABORT_TIMED_OUT_TRANSACTION_CLEANUP_INTERVAL_MS: 1000

  worker:
    <<: *puzzleq
    command: worker --wait-for-kafka --metrics-port 9400
    environment:
      PUZZLEQ_BOOTSTRAP_SERVER: kafka:19092
      JAVA_OPTS: -Xmx1g

  # Inside its container it must listen on every address. Docker publishes it on the host's loopback only.
  ingest:
    <<: *puzzleq
    command: ingest --host 0.0.0.0 --no-auth --allow-host ingest
    ports:
      - "127.0.0.1:8080:8080"
    environment:
      PUZZLEQ_BOOTSTRAP_SERVER: kafka:19092
      PUZZLEQ_TOKEN: ${PUZZLEQ_TOKEN:-}
      JAVA_OPTS: -Xmx512m

volumes:
  kafka-data:
