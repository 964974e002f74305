//! `obs show`, and how answers write paths.

use crate::questions::column;
use crate::support::{Project, assert_contains};

const SHOP: &str = r#"
//- app.py
from flask import Flask
app = Flask(__name__)

# Lists the teas.
@app.route(
    "/teas",
)
def teas():
    password = "hunter2hunter2"
    return Pot().pour(password)

class Pot:
    """Holds a litre."""
    def pour(self, cups):
        def spill(): ...
        return cups
//- shelf.go
package shelf

func Count() int {
	return 1
}
//- db/schema.sql
CREATE TABLE teas (
  id INTEGER PRIMARY KEY
);
CREATE TABLE pots (id INTEGER);
//- deploy.yaml
replicas: 2
db_password: hunter2hunter2
//- .env
TOKEN=hunter2hunter2
//- .gitignore
private.txt
//- private.txt
hunter2hunter2
"#;

#[test]
fn a_symbol_comes_with_its_comments_and_decorators_and_without_secrets() {
    let project = Project::new(SHOP);
    let expected = "function teas  app.py:4-10\n4\t# Lists the teas.\n5\t@app.route(\n6\t    \"/teas\",\n7\t)\n\
        8\tdef teas():\n9\t    password = \"•••\"\n10\t    return Pot().pour(password)\n";
    for subject in ["teas", "app.py:9", "GET /teas"] {
        assert_eq!(project.ok(&["show", subject]), expected, "{subject}");
    }
    assert_contains(&project.ok(&["show", "Count"]), "4\t\treturn 1\n");
    let part = project.json(&["show", "teas", "--limit", "2", "--offset", "4"]);
    assert_eq!(part["source"][0]["text"], "def teas():\n    password = \"•••\"");
    assert_eq!([&part["total"], &part["next_offset"]], [7, 6]);
}

#[test]
fn a_file_or_a_long_type_is_outlined() {
    let project = Project::new(SHOP);
    let outline = project.json(&["show", "app.py"]);
    assert_eq!(column(&outline["outline"], "name"), ["app", "teas", "Pot", "pour"]);
    assert_contains(
        &project.ok(&["show", "app.py"]),
        "  12-16  class Pot  Holds a litre.\n    14-16  def pour(self, cups)",
    );
    assert_contains(&project.ok(&["show", "app.py", "--full"]), "1\tfrom flask import Flask");
    assert_contains(&project.ok(&["show", "Pot"]), "16\t        return cups");
    project.append("app.py", &"        cups += 1\n".repeat(200));
    assert_eq!(column(&project.json(&["show", "Pot"])["outline"], "name"), ["pour"]);
}

#[test]
fn any_text_file_can_be_read_but_none_that_is_private() {
    let project = Project::new(SHOP);
    assert_eq!(project.ok(&["show", "deploy.yaml"]), "deploy.yaml:1-2\n1\treplicas: 2\n2\tdb_password: •••\n");
    assert_eq!(project.ok(&["show", "schema.sql:4-9"]), "db/schema.sql:4-4\n4\tCREATE TABLE pots (id INTEGER);\n");
    assert_eq!(project.json(&["show", "table:teas"])["source"][0]["end_line"], 3);
    assert_contains(&project.fails(&["show", "app.py:90-99"]), "has only 16 lines");
    assert_contains(&project.run(&["show", "app.py:9-2"]).stderr, "no range of lines");
    assert_contains(&project.fails(&["show", ".env"]), "holds secrets");
    std::fs::write(project.home.join("diary.txt"), "hunter2hunter2").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(project.home.join("diary.txt"), project.path("link.txt")).unwrap();
    for subject in [".env:1-1", "private.txt", "private.txt:1", "link.txt", "../home/diary.txt"] {
        assert!(!project.fails(&["show", subject]).contains("hunter2"), "{subject}");
    }
}

#[test]
fn a_long_path_is_written_once_and_its_short_form_can_be_asked_about() {
    let project = Project::empty();
    let path = "backend/services/billing/tax.py";
    project.write(path, "def rate(): ...\ndef net():\n    rate()\ndef gross():\n    rate()\n");
    for command in ["impact", "trace"] {
        let text = project.ok(&[command, "rate"]);
        assert_eq!(text.matches(path).count(), 1, "{text}");
        assert_contains(&text, "  net  …/tax.py:3\n");
    }
    assert_contains(&project.ok(&["show", "…/tax.py:3"]), "def net");
    project.write(
        "backend/services/shipping/tax.py",
        "from ..billing.tax import rate\ndef a():\n    rate()\ndef b():\n    rate()\n",
    );
    assert_contains(&project.ok(&["impact", "rate"]), "  b  backend/services/shipping/tax.py:5\n");
}

#[test]
fn a_setting_that_only_an_env_file_declares_is_shown_where_it_is_read() {
    let project = Project::new("//- .env.example\nPORT=4711\n//- app.py\nimport os\nport = os.environ['PORT']");
    let shown = project.ok(&["show", "setting:PORT"]);
    assert_contains(&shown, "os.environ['PORT']");
    assert!(!shown.contains("4711"), "{shown}");
}
