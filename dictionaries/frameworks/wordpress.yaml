name: WordPress
families: php
recognised: { files: "**/wp-config*.php **/wp-content/** **/functions.php" }
conventions:
  may_call:
    # A plugin or a theme replaces these by defining them first.
    - { kinds: function, names: "wp_* woocommerce_*" }
