name: A function host
families: python javascript ruby
conventions:
  may_call:
    - { kinds: function value, names: "handler lambda_handler Handler onRequest* scheduled" }
    - { files: "api/** **/netlify/*functions/** **/functions/{,src/}{index,main}.*", kinds: function value }
