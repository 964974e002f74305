//! More frameworks, each with its way of nesting routers.

use super::check;

#[test]
fn rocket() {
    check(
        r#"
//- Cargo.toml
[package]
name = "shop"
[dependencies]
rocket = "0.5"
//- src/main.rs
#[macro_use]
extern crate rocket;
mod users;

#[get("/?<page>")]
fn home(page: u32) {}
fn main() {
    let base = std::env::var("BASE");
    rocket::build().mount("/", routes![home]).mount([base, "/users"].concat(), users::routes());
}
//- src/users.rs
pub fn routes() -> Vec<rocket::Route> {
    let mut all = routes![show];
    all.append(&mut more());
    all
}
fn more() -> Vec<rocket::Route> { routes![self::add] }
#[get("/<id>")]
fn show(id: u32) {}
#[post("/new", data = "<user>")]
fn add(user: String) {}
#[get("/spare")]
fn spare() {}
"#,
        "GET / home
         GET /spare† spare
         GET …/users/<id> show
         POST …/users/new add",
    );
}

#[test]
fn echo() {
    check(
        r#"
//- main.go
package main

import "github.com/labstack/echo/v4"

func show() {}
func auth() {}
func users(g *echo.Group) { g.Group("/users").GET("/:id", show, auth) }

func main() {
	e := echo.New()
	users(e.Group("/v1", auth))
	e.Add("PUT", "/me", show)
}
"#,
        "PUT /me show
         GET /v1/users/:id show",
    );
}

#[test]
fn chi() {
    check(
        r#"
//- main.go
package main

import "github.com/go-chi/chi/v5"

func show() {}
func auth() {}
func admin() chi.Router {
	r := chi.NewRouter()
	r.Method("PUT", "/jobs", show)
	return r
}

func main() {
	r := chi.NewRouter()
	r.Route("/users", func(r chi.Router) {
		r.With(auth).Get("/{id}", show)
		r.Group(func(r chi.Router) { r.Post("/", show) })
	})
	r.Mount("/admin", admin())
}
"#,
        "PUT /admin/jobs show
         POST /users show
         GET /users/{id} show",
    );
}

#[test]
fn gorilla_mux() {
    check(
        r#"
//- main.go
package main

import "github.com/gorilla/mux"

func show() {}
func auth() {}

func main() {
	r := mux.NewRouter()
	api := r.PathPrefix("/api").Subrouter()
	api.HandleFunc("/users", show).Methods("GET", "POST")
	api.Methods("PUT").Path("/me").HandlerFunc(show)
	r.Handle("/any", show)
}
"#,
        "ANY /any show
         PUT /api/me show
         GET /api/users show
         POST /api/users show",
    );
}

#[test]
fn fiber() {
    check(
        r#"
//- main.go
package main

import "github.com/gofiber/fiber/v2"

func show() {}
func auth() {}

func main() {
	app, admin := fiber.New(), fiber.New()
	app.Group("/v1").Get("/users", auth, show)
	app.Route("/shop", func(r fiber.Router) { r.Post("/cart", show) })
	admin.Get("/jobs", func(c *fiber.Ctx) error { c.Get("Accept", "text/html") })
	app.Mount("/admin", admin)
}
"#,
        "GET /admin/jobs (inline)
         POST /shop/cart show
         GET /v1/users show",
    );
}

#[test]
fn hono() {
    check(
        r#"
//- app.ts
import { Hono } from 'hono';
import boats from './boats';
const app = new Hono().basePath('/api');
app.route('/boats', boats);
app.on(['PUT', 'DELETE'], '/me', (c) => c.get('user'));
//- boats.ts
import { Hono } from 'hono';
export default new Hono().get('/:id', show).post('/', show);
function show() {}
"#,
        "POST /api/boats show
         GET /api/boats/:id show
         PUT /api/me (inline)
         DELETE /api/me (inline)",
    );
}

#[test]
fn ktor() {
    check(
        r#"
//- src/App.kt
import io.ktor.server.application.*
import io.ktor.server.routing.*

fun Application.module() {
    routing {
        get("/ping") { val cache = get("key") }
        route("/v1") { lifts() }
    }
}

fun Route.lifts() {
    route("/lifts") {
        get { }
        post("{id}") { }
    }
}

fun Route.spare() {
    get("/spare") { }
}
"#,
        "GET /ping (inline)
         GET /spare† (inline)
         GET /v1/lifts (inline)
         POST /v1/lifts/{id} (inline)",
    );
}

#[test]
fn svelte_kit() {
    check(
        r#"
//- package.json
{ "devDependencies": { "@sveltejs/kit": "2.0.0" } }
//- src/routes/(shop)/cart/[id]/+server.ts
export function GET() {}
export function helper() {}
//- src/routes/login/+page.server.ts
export const actions = {};
//- src/routes/login/util.ts
export function GET() {}
"#,
        "GET /cart/[id] GET
         POST /login actions",
    );
}

#[test]
fn nuxt() {
    check(
        r#"
//- package.json
{ "dependencies": { "nuxt": "4.0.0" } }
//- server/api/cart/[id].delete.ts
export default function remove() {}
//- server/api/cart/index.get.ts
export default function list() {}
//- server/routes/feed.xml.ts
export default function feed() {}
//- server/utils/db.ts
export default function db() {}
"#,
        "GET /api/cart list
         DELETE /api/cart/[id] remove
         ANY /feed.xml feed",
    );
}
