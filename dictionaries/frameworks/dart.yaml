name: Dart
families: dart
conventions:
  calls:
    - { kinds: method, names: call noSuchMethod toString toJson }
  may_call:
    - { files: "**/build.dart **/builder.dart **/hook/**" }
