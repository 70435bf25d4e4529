//! A review's page, with all its parts inside it.

use serde_json::{Map, Value, json};

use crate::files::{PARTS, files_in};
use crate::template::fill;

/// The page of a review. The title is HTML, and the data is JSON.
pub fn review_page(title: &str, data: &str) -> String {
    let mut style = String::new();
    let mut imports = Map::new();
    for (name, text) in files_in(&PARTS) {
        if name.ends_with(".css") {
            style += text;
        } else {
            imports.insert(name, Value::String(module_address(text)));
        }
    }
    let imports = json!({ "imports": imports }).to_string();
    let slots = [
        ("title", title),
        ("style", &style),
        ("imports", &enclosed(&imports)),
        ("data", &enclosed(data.trim_end())),
    ];
    fill(include_str!("../review.html"), &slots)
}

/// An address that holds a module. Nothing can be relative to one, so its imports go by bare names.
fn module_address(module: &str) -> String {
    let escaped = module
        .replace("from \"./", "from \"")
        .replace('%', "%25")
        .replace('#', "%23")
        .replace('\n', "%0A");
    format!("data:text/javascript;charset=utf-8,{escaped}")
}

/// JSON that cannot close the element that it stands in.
fn enclosed(json: &str) -> String {
    json.replace('<', "\\u003c")
}
