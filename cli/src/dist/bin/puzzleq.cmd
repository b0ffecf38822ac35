@echo off
rem Untried: this script has never been run on Windows. It always prints as it would to a pipe.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" -version >NUL 2>&1
if errorlevel 1 (
  echo puzzleq: there is no Java. Install Java 17 or later, and put it on PATH or set JAVA_HOME. 1>&2
  exit /b 2
)
set "CLASSES=%~dp0..\lib\puzzleq.jar"
if defined PUZZLEQ_CLASSPATH set "CLASSES=%CLASSES%;%PUZZLEQ_CLASSPATH%"
"%JAVA%" --enable-native-access=ALL-UNNAMED -Djava.awt.headless=true -Djdk.nio.maxCachedBufferSize=8388608 -Dsun.misc.unsafe.memory.access=allow %JAVA_OPTS% -cp "%CLASSES%" io.puzzleq.cli.Puzzleq %*
exit /b %ERRORLEVEL%
