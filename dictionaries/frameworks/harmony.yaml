name: Harmony
families: csharp
recognised: { modules: HarmonyLib }
conventions:
  calls:
    - { kinds: method, private: true, names: "Prefix Postfix Transpiler Finalizer Prepare Cleanup TargetMethod*" }
