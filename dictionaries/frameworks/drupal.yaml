name: Drupal
families: php
recognised: { modules: Drupal, manifest: drupal/ }
conventions:
  may_call:
    - { files: "**/Plugin/** **/*.api.php" }
    - { names: "*ServiceProvider" }
