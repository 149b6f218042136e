@echo off
rem Starts Sandpiper: the desktop without arguments, the command line with them.
rem SANDPIPER_OPTS adds to the options for Java in jvm.options, such as -Xmx512m.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
for %%j in ("%~dp0plugins\dev.sandpiper.boot_*.jar") do set "BOOT=%%~fj"
"%JAVA%" "-Dsandpiper.launcher=%~f0" "-XX:VMOptionsFile=%~dp0jvm.options" %SANDPIPER_OPTS% -jar "%BOOT%" %*
exit /b %ERRORLEVEL%
