<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.puzzleq</groupId>
    <artifactId>puzzleq</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>e2e-tests</artifactId>
  <description>Real processes against real Kafka, with faults.</description>

  <dependencies>
    <dependency>
      <groupId>io.puzzleq</groupId>
      <artifactId>cli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.testcontainers</groupId>
      <artifactId>testcontainers-kafka</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <version>4.4.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>4.53.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-firefox-driver</artifactId>
      <version>4.53.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- For its copy of the accessibility checker's script alone. -->
      <groupId>com.deque.html.axe-core</groupId>
      <artifactId>selenium</artifactId>
      <version>4.10.1</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.springframework.kafka</groupId>
      <artifactId>spring-kafka</artifactId>
      <version>4.2.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.networknt</groupId>
      <artifactId>json-schema-validator</artifactId>
      <version>2.0.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <properties>
    <!-- auto, container, embedded, or a version of Kafka such as 3.9.1 -->
    <puzzleq.kafka>auto</puzzleq.kafka>
    <!-- Tests at a time. They spend part of their time waiting, so this is more than CI has cores. -->
    <e2e.parallelism>4</e2e.parallelism>
    <e2e.methods>concurrent</e2e.methods>
    <e2e.groups/>
    <e2e.excludedGroups>faults,slow</e2e.excludedGroups>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <groups>${e2e.groups}</groups>
          <excludedGroups>${e2e.excludedGroups}</excludedGroups>
          <failIfNoTests>true</failIfNoTests>
          <properties>
            <configurationParameters>
              junit.jupiter.execution.parallel.enabled=true
              junit.jupiter.execution.parallel.mode.default=${e2e.methods}
              junit.jupiter.execution.parallel.mode.classes.default=concurrent
              junit.jupiter.execution.parallel.config.strategy=fixed
              junit.jupiter.execution.parallel.config.fixed.parallelism=${e2e.parallelism}
              junit.jupiter.execution.parallel.config.fixed.max-pool-size=${e2e.parallelism}
            </configurationParameters>
          </properties>
          <systemPropertyVariables>
            <puzzleq.dist>${project.basedir}/../cli/target/puzzleq</puzzleq.dist>
            <puzzleq.kafka>${puzzleq.kafka}</puzzleq.kafka>
            <puzzleq.version>${project.version}</puzzleq.version>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The tests that take minutes, in place of the others. -->
    <profile>
      <id>faults</id>
      <properties>
        <e2e.groups>faults,slow</e2e.groups>
        <e2e.excludedGroups/>
        <e2e.parallelism>2</e2e.parallelism>
        <e2e.methods>same_thread</e2e.methods>
      </properties>
    </profile>
  </profiles>
</project>
