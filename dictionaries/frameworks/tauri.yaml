name: Tauri
families: rust
recognised: { manifest: tauri }
conventions:
  may_call:
    - { files: "**/src-tauri/src/lib.rs", names: run }
