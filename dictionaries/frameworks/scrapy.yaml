name: Scrapy
families: python
recognised: { modules: scrapy }
conventions:
  may_call:
    - { kinds: method, names: "process_* {open,close}_spider from_{crawler,settings}" }
