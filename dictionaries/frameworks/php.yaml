name: PHP
families: php
conventions:
  calls:
    - { names: "__*", private: true }
  may_call:
    # Templates, forms and serialisers read and write properties through these.
    - { kinds: method, names: "{get,set,is,has}[A-Z]*" }
    - { kinds: method, names: "stream_* dir_* url_stat" }
