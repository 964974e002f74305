name: yargs
families: javascript
recognised: { modules: yargs }
conventions:
  may_call:
    - { names: command describe desc builder aliases deprecated }
