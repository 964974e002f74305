name: Spring
families: jvm
recognised: { modules: org.springframework }
conventions:
  may_call:
    # An interface that adds to a repository is found by its name.
    - { kinds: type, names: "*RepositoryImpl *RepositoryCustomImpl *CustomImpl *BeanInfo *Editor" }
routes:
  modules: org.springframework.web.bind.annotation org.springframework.stereotype
  annotations:
    - { names: Controller RestController, does: controller }
    - { names: FeignClient, does: skip }
    - { names: RequestMapping, does: prefix, path: value path 0 }
    - { names: RequestMapping, path: value path 0, methods: method }
    - { names: GetMapping PostMapping PutMapping PatchMapping DeleteMapping, path: value path 0 }
