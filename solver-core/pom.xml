<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.puzzleq</groupId>
    <artifactId>puzzleq</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>solver-core</artifactId>
  <description>A bit-packed grid, a region counter and a Lights Out solver. Needs only the JDK.</description>

  <properties>
    <!-- The tests make many short-lived objects, and run faster with this collector. -->
    <argLine>-XX:+UseParallelGC</argLine>
  </properties>

  <profiles>
    <profile>
      <!-- Fails if the exported package breaks a program written against that jar. .ci/run gives it each release's. -->
      <id>compatible</id>
      <activation>
        <property>
          <name>released.jar</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>com.github.siom79.japicmp</groupId>
            <artifactId>japicmp-maven-plugin</artifactId>
            <version>0.27.0</version>
            <configuration>
              <oldVersion>
                <file>
                  <path>${released.jar}</path>
                </file>
              </oldVersion>
              <parameter>
                <excludes>
                  <exclude>io.puzzleq.solver.internal</exclude>
                </excludes>
                <ignoreMissingOldVersion>false</ignoreMissingOldVersion>
                <breakBuildOnBinaryIncompatibleModifications>true</breakBuildOnBinaryIncompatibleModifications>
                <breakBuildOnSourceIncompatibleModifications>true</breakBuildOnSourceIncompatibleModifications>
              </parameter>
            </configuration>
            <executions>
              <execution>
                <phase>verify</phase>
                <goals>
                  <goal>cmp</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
