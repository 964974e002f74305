//! Paths that a framework derives rather than reads: nesting, inheritance, and settings made elsewhere.

use super::check;

#[test]
fn rails_scopes_concerns_and_drawn_files() {
    check(
        r#"
//- config/routes.rb
Rails.application.routes.draw do
  concern :noted do
    resources :notes, only: :index
  end
  concern :unused do
    get "never", to: "a#b"
  end
  resources :articles, only: [], shallow: true, concerns: :noted do
    resources :comments, only: [:index, :show] do
      post :flag, on: :member
    end
  end
  resources :cars, :vans, only: :show, param: :slug
  resources :people, only: :new, path_names: { new: "join" } do
    get :card
  end
  scope module: "admin" do
    resources :reports, only: :index
  end
  namespace :api do
    draw :v1
  end
  controller :reports do
    get ":name", action: :index
  end
end
//- config/routes/v1.rb
get "ping", to: "pings#show"
//- config/routes/spare.rb
get "spare", to: "pings#show"
//- app/controllers/reports_controller.rb
class ReportsController
  def index; end
end
//- app/controllers/admin/reports_controller.rb
module Admin
  class ReportsController
    def index; end
  end
end
"#,
        "GET /:name ReportsController.index
         GET /api/ping api/pings#show
         GET /articles/:article_id/comments comments#index
         GET /articles/:article_id/notes notes#index
         GET /cars/:slug cars#show
         GET /comments/:id comments#show
         POST /comments/:id/flag comments#flag
         GET /people/:person_id/card people#card
         GET /people/join people#new
         GET /reports Admin.ReportsController.index
         GET /spare† pings#show
         GET /vans/:slug vans#show",
    );
}

#[test]
fn laravel_resources_and_loaded_files() {
    check(
        r#"
//- bootstrap/app.php
<?php
use Illuminate\Foundation\Application;
return Application::configure()->withRouting(web: __DIR__.'/../routes/web.php', api: __DIR__.'/../routes/api.php', apiPrefix: 'v2');
//- routes/web.php
<?php
use App\Photos;
use Illuminate\Support\Facades\Route;
Route::resource('photos.tags', Photos::class)->only(['index', 'show'])->parameters(['tags' => 'word']);
Route::resource('users.posts', Photos::class)->shallow()->only('show');
Route::apiSingletons(['me' => Photos::class], ['except' => ['update']]);
Route::controller(Photos::class)->prefix('admin')->group(function () {
    require __DIR__.'/admin.php';
});
Route::prefix('ext')->group(base_path('routes/ext.php'));
//- routes/api.php
<?php
Route::get('/all', [\App\Photos::class, 'index']);
//- routes/admin.php
<?php
Route::get('/list', 'index');
//- routes/ext.php
<?php
Route::redirect('/here', '/there');
//- app/Photos.php
<?php
namespace App;
class Photos { public function index() {} public function show() {} }
"#,
        "GET /admin/list Photos.index
         ANY /ext/here /there
         GET /me Photos.show
         GET /photos/{photo}/tags Photos.index
         GET /photos/{photo}/tags/{word} Photos.show
         GET /posts/{post} Photos.show
         GET /v2/all Photos.index",
    );
}

#[test]
fn a_view_set_serves_the_actions_that_it_has() {
    check(
        r#"
//- settings.py
ROOT_URLCONF = "urls"
//- urls.py
from django.urls import include, path
from rest_framework import mixins, routers, viewsets
from rest_framework.decorators import action
from library import OddViewSet

class Base(viewsets.GenericViewSet):
    @action(detail=True, methods=["post"], url_path="fire-up")
    def fire(self, request, slug): ...
class Kilns(mixins.RetrieveModelMixin, Base):
    lookup_field = "slug"
    @action(detail=False)
    def hot(self, request): ...
    @hot.mapping.delete
    def cool(self, request): ...
class Odd(OddViewSet): ...

router = routers.SimpleRouter(trailing_slash=False)
router.register("kilns", Kilns)
plain = routers.DefaultRouter()
plain.register("odd", Odd)
urlpatterns = [path("api/", include([*router.urls]))] + plain.urls
"#,
        "GET /api/kilns/<slug> Kilns
         POST /api/kilns/<slug>/fire-up Base.fire
         GET /api/kilns/hot Kilns.hot
         DELETE /api/kilns/hot Kilns.cool
         ANY /odd/ Odd
         ANY /odd/<pk>/ Odd",
    );
}

#[test]
fn nest_prefixes_versions_and_modules_belong_to_one_application() {
    check(
        r#"
//- shop/main.ts
import { Module, RequestMethod } from '@nestjs/common';
import { NestFactory, RouterModule } from '@nestjs/core';
import { Vans } from './vans';
@Module({ controllers: [Vans] })
class VanModule {}
@Module({ imports: [RouterModule.register([{ path: 'depot', children: [{ path: 'north', module: VanModule }] }])] })
class AppModule {}
async function start() {
  const app = await NestFactory.create(AppModule);
  app.setGlobalPrefix('api', { exclude: [{ path: 'health', method: RequestMethod.GET }] });
  app.enableVersioning({ defaultVersion: '1' });
}
//- shop/vans.ts
import { Controller, Get, Post, Version, VERSION_NEUTRAL } from '@nestjs/common';
@Controller('vans')
export class Vans {
  @Get() all() {}
  @Version('2') @Post() add() {}
}
@Controller({ path: 'health', version: VERSION_NEUTRAL })
export class Health {
  @Get() read() {}
  @Post() reset() {}
}
//- worker/main.ts
import { Controller, Get } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
@Controller('jobs')
class Jobs { @Get() all() {} }
NestFactory.create(Object);
"#,
        "POST /api/health Health.reset
         GET /api/v1/depot/north/vans Vans.all
         POST /api/v2/depot/north/vans Vans.add
         GET /health Health.read
         GET /jobs Jobs.all",
    );
}

#[test]
fn spring_mappings_belong_to_the_controller_that_inherits_them() {
    check(
        r#"
//- src/Docks.java
import org.springframework.web.bind.annotation.*;
interface DockApi { @GetMapping("/docks/{id}") String one(String id); }
interface Remote { @GetMapping("/remote") String all(); }
class Base { @DeleteMapping("/cache") public void clear() {} }
@RestController @RequestMapping("/v1")
class Docks extends Base implements DockApi { @Override public String one(String id) { return id; } }
"#,
        "DELETE /v1/cache Base.clear
         GET /v1/docks/{id} Docks.one",
    );
}

#[test]
fn asp_net_tokens_and_inherited_actions() {
    check(
        r#"
//- Shop.cs
using Microsoft.AspNetCore.Mvc;
[Area("Admin")] [Route("[area]/[controller]/[action]")]
public class UsersController : Controller {
    [HttpGet] [ActionName("List")] public void Index() {}
    [AcceptVerbs("GET", "POST")] public void Both() {}
    public void Plain() {}
    [NonAction] public void Helper() {}
    void Hidden() {}
}
[Route("api/[controller]")]
public abstract class CrudController : Controller { [HttpGet] public void All() {} }
public class BooksController : CrudController {}
"#,
        "GET /Admin/Users/Both UsersController.Both
         POST /Admin/Users/Both UsersController.Both
         GET /Admin/Users/List UsersController.Index
         ANY /Admin/Users/Plain UsersController.Plain
         GET /api/Books CrudController.All",
    );
}

#[test]
fn a_shared_fastify_plugin_ignores_its_prefix() {
    check(
        r#"
//- app.js
const app = require('fastify')();
const fp = require('fastify-plugin');
app.register(fp(async (inner) => { inner.get('/shared', () => 1); }), { prefix: '/ignored' });
"#,
        "GET /shared (inline)",
    );
}

#[test]
fn next_folders_that_are_and_are_not_paths() {
    check(
        r#"
//- package.json
{ "dependencies": { "next": "15.0.0" } }
//- app/@modal/(.)photo/[id]/page.tsx
export default function Page() {}
//- app/_private/page.tsx
export default function Page() {}
//- app/%5Fodd/page.tsx
export default function Page() {}
//- app/tests/page.tsx
export default function Page() {}
//- pages/_health.tsx
export default function Page() {}
"#,
        "GET /_health Page
         GET /_odd Page
         GET /tests Page",
    );
}

#[test]
fn a_go_mux_sees_the_whole_path_unless_it_is_stripped() {
    check(
        r#"
//- main.go
package main

import "net/http"

func show(w http.ResponseWriter, r *http.Request) {}
func logged(next http.Handler) http.Handler { return next }

func main() {
	mux, api, admin := http.NewServeMux(), http.NewServeMux(), http.NewServeMux()
	mux.HandleFunc("GET /{$}", show)
	mux.HandleFunc("POST example.com/hosted", show)
	api.HandleFunc("GET /api/users", show)
	mux.Handle("/api/", api)
	admin.HandleFunc("GET /admin/jobs", show)
	mux.Handle("/v2/admin/", logged(http.StripPrefix("/v2", admin)))
}
"#,
        "GET / show
         GET /api/users show
         POST /hosted show
         GET /v2/admin/jobs show",
    );
}

#[test]
fn a_router_in_the_field_of_a_singleton() {
    check(
        r#"
//- server.js
const express = require("express");
class Server {
  app = undefined;
  static get() { if (!Server.one) Server.one = new Server(); return Server.one; }
  constructor() { this.app = express(); this.cache = new Map(); }
}
const server = Server.get();
server.app.get("/metrics", (req, res) => res.end());
server.cache.get("/x", () => 1);
"#,
        "GET /metrics (inline)",
    );
}

#[test]
fn a_class_of_the_project_is_no_facade() {
    check(
        r#"
//- app/Route.php
<?php
namespace App;
use Illuminate\Support\Str;
class Route { public static function get($from, $to) {} }
Route::get('/north', 'south');
//- app/Provider.php
<?php
namespace App\Providers;
use Illuminate\Support\Facades\Route;
class Provider { public function boot() { Route::get('/up', fn () => 1); } }
"#,
        "GET /up (inline)",
    );
}
