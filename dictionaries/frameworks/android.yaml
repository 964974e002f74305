name: Android
families: jvm
recognised: { modules: android androidx, files: "**/AndroidManifest.xml" }
conventions:
  calls:
    - { names: CREATOR, private: true }
  may_call:
    - { kinds: method, names: "onEvent*" }
