name: Flask
families: python
recognised: { modules: flask, manifest: flask }
conventions:
  may_call:
    - { kinds: method, names: "get post put patch delete dispatch_request validate_* is_{active,authenticated,anonymous} get_id" }
