name: TanStack Router
families: javascript
recognised: { manifest: '"@tanstack/' }
conventions:
  calls:
    - { files: "**/routes/**", names: Route ServerRoute APIRoute }
