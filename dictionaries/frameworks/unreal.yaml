name: Unreal Engine
families: c
recognised: { files: "**/*.{uproject,uplugin}" }
conventions:
  calls:
    - { kinds: method, private: true, names: "*_Implementation *_Validate GetLifetimeReplicatedProps" }
