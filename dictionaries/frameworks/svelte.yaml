name: SvelteKit
families: javascript
recognised: { manifest: '"@sveltejs/', files: "**/svelte.config.* **/*.svelte" }
conventions:
  calls:
    - { files: "**/+{page,layout,server,error}* **/src/hooks.* **/src/params/*" }
  may_call:
    - { files: "**/*.svelte" }
