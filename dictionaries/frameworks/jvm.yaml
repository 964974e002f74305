name: The JVM
families: jvm
conventions:
  calls:
    - { names: "main premain agentmain finalize readObject writeObject readResolve writeReplace readObjectNoData serialVersionUID serialPersistentFields Companion", private: true }
    - { kinds: method, names: toString equals hashCode clone }
  may_call:
    # Serialisers, mappers and templates read and write properties through these.
    - { kinds: method, names: "{get,set,is}[A-Z]*" }
    - { kinds: property }
    - { kinds: method, names: valueOf fromString from of provider close shutdown destroy }
