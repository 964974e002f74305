name: Rust
families: rust
conventions:
  calls:
    - { kinds: function, names: _start, private: true }
