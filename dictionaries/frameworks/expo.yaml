name: Expo Router
families: javascript
recognised: { manifest: '"expo-router"' }
conventions:
  calls:
    - { files: "**/app/**", names: "unstable_settings ErrorBoundary generateStaticParams redirectSystemPath GET POST PUT PATCH DELETE HEAD OPTIONS" }
