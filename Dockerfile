# Build the distribution first: ./puzzleq --version
ARG JRE_IMAGE=eclipse-temurin:17-jre
FROM ${JRE_IMAGE}
COPY cli/target/puzzleq /opt/puzzleq
RUN useradd --uid 10001 --create-home puzzleq
USER 10001
WORKDIR /home/puzzleq
ENV PATH=/opt/puzzleq/bin:$PATH PUZZLEQ_METRICS_HOST=0.0.0.0 JAVA_OPTS=-XX:MaxRAMPercentage=60
# The first two starts make the class-data archives that shorten all later ones.
RUN puzzleq run --help >/dev/null && puzzleq run --help >/dev/null \
  && timeout 300 sh -c 'until [ -e ~/.cache/puzzleq/*-kafka.jsa ]; do sleep 1; done'
ENTRYPOINT ["puzzleq"]
CMD ["worker"]
