name: Sidekiq
families: ruby
recognised: { modules: sidekiq resque, manifest: sidekiq }
conventions:
  calls:
    - { kinds: method, names: perform }
