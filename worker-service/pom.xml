<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.puzzleq</groupId>
    <artifactId>puzzleq</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>worker-service</artifactId>
  <description>Solves jobs from Kafka in two lanes, in transactions.</description>

  <properties>
    <!-- The model test runs long enough for the optimising compiler. -->
    <argLine>-XX:+UseParallelGC</argLine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.puzzleq</groupId>
      <artifactId>puzzle-jobs</artifactId>
    </dependency>
    <dependency>
      <groupId>io.puzzleq</groupId>
      <artifactId>kafka-protocol</artifactId>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-registry-prometheus</artifactId>
    </dependency>
  </dependencies>
</project>
