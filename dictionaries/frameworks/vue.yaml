name: Vue
families: javascript
recognised: { modules: vue, files: "**/*.vue" }
conventions:
  may_call:
    - { kinds: method function, private: true, names: "data setup render install beforeCreate created beforeMount mounted beforeUpdate updated beforeUnmount unmounted beforeDestroy destroyed activated deactivated errorCaptured serverPrefetch beforeRoute{Enter,Update,Leave}" }
