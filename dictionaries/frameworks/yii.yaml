name: Yii
families: php
recognised: { modules: yii Cake CodeIgniter }
conventions:
  may_call:
    - { files: "**/{controllers,Controller,Controllers,commands,migrations}/**" }
