//! Each framework's routes, with decoys that only look like routes.

mod conventions;
mod routers;

use crate::support::{Project, assert_contains};

/// `expected` has one route a line: method, path (with `†` if it is not mounted), handler and chain.
#[track_caller]
fn check(fixture: &str, expected: &str) {
    let answer = Project::new(fixture).json(&["routes"]);
    let line = |route: &serde_json::Value| {
        let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
        let handler =
            if route["handler"]["inline"] == true { "(inline)".into() } else { text(&route["handler"]["name"]) };
        let chain: String =
            route["chain"].as_array().unwrap().iter().map(|it| format!(" > {}", text(&it["name"]))).collect();
        let mark = if route["mounted"] == true { "" } else { "†" };
        format!("{} {}{mark} {handler}{chain}", text(&route["method"]), text(&route["route"]))
    };
    let found: Vec<String> = answer["routes"].as_array().unwrap().iter().map(line).collect();
    assert_eq!(found, expected.lines().map(str::trim).filter(|it| !it.is_empty()).collect::<Vec<_>>());
}

pub const FLASK: &str = r#"
//- shop/__init__.py
from flask import Flask
from . import orders
from .cache import cache

def create_app():
    app = Flask(__name__)
    app.register_blueprint(orders.bp, url_prefix="/api/orders")
    app.add_url_rule("/ping", view_func=ping)
    app.test_client().get("/decoy")
    return app

def ping():
    return cache.get("/x")
//- shop/cache.py
cache = {}
//- shop/orders.py
from flask import Blueprint
from .cache import cache
from .store import Store

bp = Blueprint("orders", __name__, url_prefix="/replaced")
spare = Blueprint("spare", __name__, url_prefix="/spare")

@bp.route("/<int:id>", methods=["GET", "POST"])
def order(id):
    return Store().load(id)

@spare.get("/one")
def one(): ...

@cache.get("/x")
def decoy(): ...
//- shop/store.py
import sqlite3

class Store:
    def load(self, id):
        return sqlite3.connect("shop.db").execute("select 1", id)
//- tests/test_app.py
from flask import Flask
app = Flask(__name__)

@app.get("/in-a-test")
def test_view(): ...
"#;

#[test]
fn flask() {
    check(
        FLASK,
        "GET /api/orders/<int:id> order > Store.load
         POST /api/orders/<int:id> order > Store.load
         ANY /ping ping
         GET /spare/one† one",
    );
}

#[test]
fn routes_show_in_descriptions_and_features_and_can_be_filtered() {
    let project = Project::new(FLASK);
    project.build();
    assert_contains(
        &project.page("symbols/shop/store.py/Store.md"),
        "affects the routes `GET /api/orders/<int:id>` and `POST",
    );
    let text = project.ok(&["routes", "ORDERS", "--method", "post"]);
    assert_contains(&text, "order → Store.load  shop/orders.py:8");
    assert_contains(&text, "1 of 4 routes");
}

#[test]
fn fastapi() {
    check(
        r#"
//- app/main.py
from fastapi import FastAPI
from app.api import api
from app.settings import PREFIX

app = FastAPI()
app.include_router(api, prefix=PREFIX + "/v1")
//- app/settings.py
PREFIX = "/api"
//- app/api.py
from fastapi import APIRouter
from app.users import router as users

api = APIRouter()
api.include_router(users)
//- app/users.py
import fastapi, requests

router = fastapi.APIRouter(prefix="/users")

@router.get("/")
def index(): ...

@router.delete("/{id}")
async def remove(id: int):
    requests.delete("/x")
"#,
        "GET /api/v1/users/ index
         DELETE /api/v1/users/{id} remove",
    );
}

#[test]
fn django() {
    check(
        r#"
//- site/settings.py
ROOT_URLCONF = "site.urls"
//- site/urls.py
from django.urls import include, path, re_path
from rest_framework.routers import DefaultRouter
from shop import views

extra = [path("stats/", views.stats)]
router = DefaultRouter()
router.register(r"items", views.ItemViewSet)
urlpatterns = [
    path("shop/", include("shop.urls")),
    path("admin/", include(extra)),
    path("api/", include(router.urls)),
    path("a/", include([re_path(r"^b/$", views.stats)])),
]
//- shop/__init__.py
//- shop/urls.py
from django.urls import path
from . import views

urlpatterns = [path("cart/<int:id>/", views.Cart.as_view())]
//- shop/views.py
from helpers import path

class Cart:
    def get(self, request): ...
class ItemViewSet:
    def list(self, request): ...
def stats(request):
    path("x/", stats)
//- helpers.py
def path(a, b): ...
"#,
        "ANY /a/b/ stats > path
         ANY /admin/stats/ stats > path
         GET /api/items/ ItemViewSet.list
         ANY /shop/cart/<int:id>/ Cart > Cart.get",
    );
}

#[test]
fn express() {
    check(
        r#"
//- app.js
const express = require('express');
const users = require('./users');
const cache = require('./cache');
const app = express();
app.use('/users', auth, users);
app.use('/shop', require('./shop'));
app.use(cache);
require('./health')(app);
app.get('env');
cache.get('/x', (error, value) => value);
function auth(req, res, next) { req.get('/x', next); }
//- cache.js
module.exports = require('redis').createClient();
//- users.js
const router = require('express').Router();
const { find, save } = require('./store');
router.get('/:id', (req, res) => res.json(find(req.params.id)));
router.route('/').post(wrap(save)).put(save);
function wrap(handler) { return handler; }
module.exports = router;
//- shop.js
const { Router } = require('express');
const shop = module.exports = Router();
shop.all(['/a', '/b'], function (req, res) {});
//- health.js
module.exports = function (app) { app.get('/health', (req, res) => res.end()); };
//- store.js
exports.find = function (id) {};
exports.save = function (req, res) {};
"#,
        "GET /health (inline)
         ANY /shop/a (inline)
         ANY /shop/b (inline)
         POST /users save
         PUT /users save
         GET /users/:id (inline) > find",
    );
}

#[test]
fn koa() {
    check(
        r#"
//- app.ts
import Koa from 'koa';
import Router from '@koa/router';
import users from './users';
const app = new Koa();
const api = new Router({ prefix: '/api' });
api.use('/users', users.routes());
app.use(api.routes()).use(api.allowedMethods());
new Map().get('/x', () => 1);
//- users.ts
import Router from '@koa/router';
const router = new Router();
router.get('/:id', show).del('/:id', show);
function show(ctx) {}
export default router;
"#,
        "GET /api/users/:id show
         DELETE /api/users/:id show",
    );
}

#[test]
fn fastify() {
    check(
        r#"
//- app.js
import Fastify from 'fastify';
import users from './users.js';
const app = Fastify();
app.register(users, { prefix: '/users' });
app.route({ method: ['PUT', 'PATCH'], url: '/me', handler: me });
function me() {}
//- users.js
export default async function users(server, cache) {
  server.get('/:id', { schema: {} }, async () => 1);
  cache.get('/x', () => 1);
}
"#,
        "PUT /me me
         PATCH /me me
         GET /users/:id (inline)",
    );
}

#[test]
fn nest() {
    check(
        r#"
//- main.ts
import { NestFactory } from '@nestjs/core';
async function bootstrap() {
  const app = await NestFactory.create(Object);
  app.setGlobalPrefix('api');
}
//- cats.ts
import { Controller, Get, Post } from '@nestjs/common';
@Controller('cats')
export class Cats {
  @Get(':id') one() {}
  @Post() add() {}
}
//- client.ts
import { Get } from 'retrofit';
export class Client { @Get('/x') decoy() {} }
"#,
        "POST /api/cats Cats.add
         GET /api/cats/:id Cats.one",
    );
}

#[test]
fn next() {
    check(
        r#"
//- web/package.json
{ "dependencies": { "next": "15.0.0" } }
//- web/src/app/(shop)/cart/[id]/route.ts
export async function GET() {}
export const POST = async () => {};
export function helper() {}
//- web/src/app/page.tsx
export default function Home() { return <p />; }
//- web/src/app/layout.tsx
export default function Layout() {}
//- web/pages/api/ping.ts
export default function ping() {}
//- web/pages/_app.tsx
export default function App() {}
//- other/app/x/route.ts
export function GET() {}
"#,
        "GET / Home
         ANY /api/ping ping
         GET /cart/[id] GET
         POST /cart/[id] POST",
    );
}

#[test]
fn gin() {
    check(
        r#"
//- go.mod
module example.com/shop
//- main.go
package main

import (
	"example.com/shop/users"
	"github.com/gin-gonic/gin"
)

func main() {
	r := gin.Default()
	v1 := r.Group("/v1")
	{
		users.Register(v1.Group("/users"))
		v1.Any("/ping", func(c *gin.Context) { c.Get("/x") })
	}
	cache{}.GET("/x", main)
}

type cache struct{}

func (cache) GET(key string, f func()) {}
//- users/users.go
package users

import "github.com/gin-gonic/gin"

type Handler struct{}

func (h *Handler) Show(c *gin.Context) {}

func Register(g *gin.RouterGroup) {
	h := &Handler{}
	g.GET("/:id", h.Show)
}
"#,
        "ANY /v1/ping (inline)
         GET /v1/users/:id Handler.Show",
    );
}

#[test]
fn net_http() {
    check(
        r#"
//- main.go
package main

import "net/http"

type server struct{ mux *http.ServeMux }

func (s *server) routes() { s.mux.HandleFunc("/field", show) }

func show(w http.ResponseWriter, r *http.Request) { http.Get("/x") }

func main() {
	api := http.NewServeMux()
	api.HandleFunc("GET /items/{id}", show)
	http.Handle("/api/", http.StripPrefix("/api", api))
	http.Handle("/old", http.HandlerFunc(show))
}
"#,
        "GET /api/items/{id} show
         ANY /field show
         ANY /old show",
    );
}

#[test]
fn axum() {
    check(
        r#"
//- Cargo.toml
[package]
name = "shop"
//- src/main.rs
mod users;
use axum::{Router, routing::get};

fn main() {
    let app = Router::new().route("/", get(|| async { "hi" })).nest("/users", users::routes()).layer(1);
    mesh::Table::new().route("/x", get(main));
}
//- src/users.rs
use axum::{Router, routing::get};

pub fn routes() -> Router {
    Router::new().route("/{id}", get(show).delete(remove)).with_state(1)
}
async fn show() {}
async fn remove() {}
"#,
        "GET / (inline)
         GET /users/{id} show
         DELETE /users/{id} remove",
    );
}

#[test]
fn a_long_chain_is_followed_and_routers_mounted_in_a_circle_end() {
    let chain: String = (0..100).map(|n| format!(".route(\"/{n}\", get(routes))\n")).collect();
    let project = Project::new(&format!(
        "//- Cargo.toml\n[package]\nname = \"shop\"\n//- src/main.rs\nmod users;
        use axum::Router; fn main() {{ Router::new().nest(\"/users\", users::routes()); }}
//- src/users.rs\nuse axum::{{Router, routing::get}}; pub fn routes() -> Router {{ Router::new(){chain} }}
//- circle.js\nconst express = require('express'), a = express.Router(), b = express.Router();
        a.use('/b', b); b.use('/a', a); a.get('/x', () => 1);"
    ));
    assert_contains(&project.ok(&["routes", "/users/"]), "100 of 101 routes");
}

#[test]
fn actix_web() {
    check(
        r#"
//- Cargo.toml
[package]
name = "shop"
//- src/main.rs
mod users;
use actix_web::{App, HttpServer, web};

fn main() {
    HttpServer::new(|| App::new().service(web::scope("/api").configure(users::config)).route("/ping", web::get().to(ping)));
    std::collections::HashMap::new().get("/x");
}
async fn ping() {}
//- src/users.rs
use actix_web::{get, web};

pub fn config(cfg: &mut web::ServiceConfig) {
    cfg.service(show).service(web::resource("/users").route(web::post().to(add)));
}
#[get("/users/{id}")]
async fn show() {}
async fn add() {}
"#,
        "POST /api/users add
         GET /api/users/{id} show
         GET /ping ping",
    );
}

#[test]
fn spring() {
    check(
        r#"
//- src/main/java/shop/Orders.java
package shop;
import org.springframework.web.bind.annotation.*;

@RestController
@RequestMapping(Orders.BASE)
class Orders {
    static final String BASE = "/orders";
    @GetMapping({"/{id}", "/by-id/{id}"}) void show() { cache.get("/x"); }
    @PostMapping void add() {}
    @RequestMapping(value = "/all", method = RequestMethod.DELETE) void clear() {}
}

@FeignClient("stock")
interface Stock { @GetMapping("/x") void decoy(); }
"#,
        "POST /orders Orders.add
         DELETE /orders/all Orders.clear
         GET /orders/by-id/{id} Orders.show
         GET /orders/{id} Orders.show",
    );
}

#[test]
fn asp_net() {
    check(
        r#"
//- Shop.csproj
<Project Sdk="Microsoft.NET.Sdk.Web"></Project>
//- Program.cs
var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
var api = app.MapGroup("/v1").RequireAuthorization();
api.MapGet("/ping", () => "pong");
api.MapCarts();
cache.MapGet("/x", () => 1);
//- Orders.cs
using Microsoft.AspNetCore.Mvc;

[Route("api/[controller]")]
public class BaseController : ControllerBase {}

public class OrdersController : BaseController {
    [HttpGet("{id}")] public void Show() {}
    [HttpPost] [Route("new")] public void Add() {}
    [HttpDelete("/all")] public void Clear() {}
}

public static class Carts {
    public static void MapCarts(this IEndpointRouteBuilder routes) { routes.MapPost("/carts", Add); }
    static void Add() {}
}
"#,
        "DELETE /all OrdersController.Clear
         POST /api/Orders/new OrdersController.Add
         GET /api/Orders/{id} OrdersController.Show
         POST /v1/carts Carts.Add
         GET /v1/ping (inline)",
    );
}

#[test]
fn laravel() {
    check(
        r#"
//- routes/api.php
<?php
use App\Http\Controllers\PhotoController;
use Illuminate\Support\Facades\Route;

Route::prefix('admin')->middleware('auth')->group(function () {
    Route::get('/stats', [PhotoController::class, 'stats'])->name('stats');
    Route::apiResource('photos', PhotoController::class)->only(['index', 'show']);
});
Route::group(['prefix' => 'old'], function () {
    Route::match(['get', 'post'], 'stats', 'PhotoController@stats');
});
Route::post('/ping', function () { return Cache::get('/x', 'default'); });
//- app/Http/Controllers/PhotoController.php
<?php
namespace App\Http\Controllers;

class PhotoController {
    public function index() {}
    public function show() {}
    public function stats() {}
}
"#,
        "GET /api/admin/photos PhotoController.index
         GET /api/admin/photos/{photo} PhotoController.show
         GET /api/admin/stats PhotoController.stats
         GET /api/old/stats PhotoController.stats
         POST /api/old/stats PhotoController.stats
         POST /api/ping (inline)",
    );
}

#[test]
fn rails() {
    check(
        r#"
//- config/routes.rb
Rails.application.routes.draw do
  root "photos#index"
  get "/all" => "photos#index"
  namespace :admin do
    post "photos/sync", to: "photos#sync"
  end
  resources :photos, only: [:index, :show] do
    get :preview, on: :member
    collection do
      get "search"
    end
    resources :tags, only: :index
  end
  cache.get "/x"
end
//- app/controllers/photos_controller.rb
class PhotosController
  def index; end
  def show; end
  def preview; end
  def search
    get "/x"
  end
end
//- app/controllers/admin/photos_controller.rb
module Admin
  class PhotosController
    def sync; end
  end
end
"#,
        "GET / PhotosController.index
         POST /admin/photos/sync Admin.PhotosController.sync
         GET /all PhotosController.index
         GET /photos PhotosController.index
         GET /photos/:id PhotosController.show
         GET /photos/:id/preview PhotosController.preview
         GET /photos/:photo_id/tags tags#index
         GET /photos/search PhotosController.search",
    );
}
