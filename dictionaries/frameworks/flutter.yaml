name: Flutter
families: dart
recognised: { modules: package:flutter flutter, manifest: flutter }
conventions:
  may_call:
    - { kinds: method, names: "registerWith" }
    - { names: testExecutable }
