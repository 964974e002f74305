# The words by which a guard is told from other middleware. Words are in lower case, and whole names as they are written.

# A name with one of these is about who may call.
access: >-
  *auth auth[nz] authed authenticat* authori[szt]* *jwt* login logged signin signed permission* perm perms permit*
  role* admin* superuser staff guard* protect* private secured acl rbac casbin polic* verified token apikey bearer oidc
  guest anonymous public throttl* rate limiter ratelimit* passes privilege* granted clerk* owner* abilit* unauth*
# One of these makes a name plumbing, whatever else it holds.
incidental: csrf xsrf antiforgery url uri
# A name with one of these, and none of those, turns nobody away.
plumbing: >-
  cors log logs logger logging recover* panic compress* gzip metric* prometheus trace tracing telemetry otel sentry
  timeout timer timing profil{er,ing} etag cache caching nocache static favicon parser json urlencoded multer upload*
  helmet csp hsts locale localization i 18 language theme timezone flash cookies encrypt meta record recorder audit
  error errors exception* db database conn connection pool redis ip version router routes allowed swagger transaction
  trim proxies title fallback locals config context storage
# With one of `demanded`, a call that starts with one of these fails unless the caller is let in.
demands: check require ensure assert enforce must deny verify validate
# A condition that starts with one of these asks what the caller may do.
questions: can cannot cant may allows denies allowed
demanded: >-
  auth authenticat* authori[sz]* permission* perm perms privilege* role roles admin superuser staff moderator logged
  owner ownership access granted can abilit*
# Parts of the names, and the statuses, with which a request is turned away.
refusals: unauthori unauthenticated forbidden denied notauthori notauthenticated 401 403
# These turn it away for any reason.
rejections: badrequest bad_request notfound not_found notallowed not_allowed 400 404 405
# These end a request too, when middleware calls them.
halts: head abort Abort AbortWithStatus AbortWithStatusJSON
# So do these, but as well after a success.
redirects: redirect redirect_to redirect_back
# A guard that is a class decides in one of these methods.
entries: >-
  handle doFilter doFilterInternal preHandle canActivate use has_permission has_object_permission test_func dispatch
  process_request process_view __call__ call Invoke InvokeAsync OnAuthorization OnAuthorizationAsync OnActionExecuting
  from_request from_request_parts
# What has one of these annotations exists only in some deployments.
conditional: Conditional* Profile
# The texts that are passed to a name with one of these are not shown.
secrets: "*secret* key keys apikey token password pass basic* *jwt* bearer cookie session signature credential*"
# These only make a guard of their last argument.
adapters: >-
  Depends Security from_fn from_fn_with_state from_extractor Middleware MiddlewareFunc HandlerFunc WrapMiddleware
  asyncHandler asyncMiddleware asyncWrapper catchAsync wrapAsync
