name: flutter_rust_bridge
families: rust
recognised: { manifest: flutter_rust_bridge }
conventions:
  may_call:
    - { files: "**/src/api.rs **/src/api/**" }
