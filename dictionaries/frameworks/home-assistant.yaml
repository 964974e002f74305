name: Home Assistant
families: python
recognised: { modules: homeassistant }
conventions:
  may_call:
    - { names: "async_* setup* DOMAIN PLATFORMS PARALLEL_UPDATES SCAN_INTERVAL *_SCHEMA" }
