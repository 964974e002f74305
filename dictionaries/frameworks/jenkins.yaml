name: Jenkins
families: jvm
recognised: { modules: hudson jenkins org.kohsuke.stapler }
conventions:
  may_call:
    - { kinds: method, names: "do[A-Z]*" }
