name: Kong or APISIX
families: lua
recognised: { modules: kong apisix resty ngx }
conventions:
  may_call:
    - { names: "init_worker certificate rewrite access response header_filter body_filter log preread check_schema" }
