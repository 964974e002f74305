name: Qt
families: c
recognised: { manifest: Qt, files: "**/*.{ui,qrc,pro,qml}" }
conventions:
  calls:
    - { kinds: method, private: true, names: "on_*_*" }
  may_call:
    - { names: qHash }
