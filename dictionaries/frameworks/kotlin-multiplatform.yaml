name: Kotlin Multiplatform
families: jvm
recognised: { files: "**/{ios,apple,native,js,wasmJs}Main/**" }
conventions:
  may_call:
    # Swift and JavaScript may rename what they import.
    - { files: "**/{ios,apple,native,js,wasmJs}Main/**" }
