name: React Router
families: javascript
recognised: { modules: "@remix-run react-router react-router-dom @react-router" }
conventions:
  calls:
    - { names: "loader clientLoader action clientAction meta links headers handle middleware clientMiddleware shouldRevalidate ErrorBoundary CatchBoundary HydrateFallback Layout Component streamTimeout handleError handleDataRequest" }
