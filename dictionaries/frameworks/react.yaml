name: React
families: javascript
recognised: { modules: react preact react-native, manifest: '"react"' }
conventions:
  may_call:
    - { kinds: method, private: true, names: "render component{Did,Will}* UNSAFE_* shouldComponentUpdate getDerivedStateFrom* getSnapshotBeforeUpdate getChildContext" }
