name: Cloud Functions
families: javascript
recognised: { modules: firebase-functions convex }
conventions:
  may_call:
    - { files: "**/{functions,convex}/**", kinds: function value }
