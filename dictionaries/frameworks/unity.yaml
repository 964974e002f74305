name: Unity
families: csharp
recognised: { modules: UnityEngine UnityEditor }
conventions:
  calls:
    - { kinds: method, private: true, names: "Awake Start Update FixedUpdate LateUpdate Reset CreateGUI" }
  may_call:
    - { kinds: method, private: true, names: "On[A-Z]*" }
