name: Gradle
families: jvm
recognised: { modules: org.gradle }
conventions:
  may_call:
    - { kinds: type, names: "*Plugin *Extension" }
