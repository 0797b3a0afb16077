//! Graphviz output.

use petgraph::graph::{Graph, IndexType};
use petgraph::{EdgeType, visit::EdgeRef};

/// Writes a directed or undirected graph in Graphviz's DOT language.
///
/// Labels stay text, whatever they hold: a line feed breaks the line, other control characters
/// are shown as escapes, and nothing is read as markup. Edges with an empty label get none.
///
/// ```
/// use ransack::petgraph::graph::DiGraph;
///
/// let mut graph = DiGraph::new();
/// let (a, b) = (graph.add_node("R&D"), graph.add_node("\"sales\""));
/// graph.add_edge(a, b, 7);
/// let dot = ransack::dot(&graph, |name| name.to_string(), |cost| cost.to_string());
/// assert_eq!(dot, r#"digraph {
///     0 [label="R&amp;D"]
///     1 [label="\"sales\""]
///     0 -> 1 [label="7"]
/// }
/// "#);
/// ```
pub fn dot<N, E, Ty: EdgeType, Ix: IndexType>(
    graph: &Graph<N, E, Ty, Ix>,
    mut node_label: impl FnMut(&N) -> String,
    mut edge_label: impl FnMut(&E) -> String,
) -> String {
    // petgraph's own `Dot` lets entities and control characters through.
    let (keyword, link) = if graph.is_directed() { ("digraph", "->") } else { ("graph", "--") };
    let mut text = format!("{keyword} {{\n");
    for (number, weight) in graph.node_weights().enumerate() {
        text += &format!("    {number} [label=\"{}\"]\n", escape(&node_label(weight)));
    }
    for edge in graph.edge_references() {
        text += &format!("    {} {link} {}", edge.source().index(), edge.target().index());
        match escape(&edge_label(edge.weight())).as_str() {
            "" => text.push('\n'),
            label => text += &format!(" [label=\"{label}\"]\n"),
        }
    }
    text + "}\n"
}

fn escape(label: &str) -> String {
    let mut escaped = String::with_capacity(label.len());
    for c in label.chars() {
        let reorders_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let breaks_svg = matches!(c, '\u{fffe}' | '\u{ffff}');
        match c {
            '"' | '\\' => escaped.extend(['\\', c]),
            '\n' => escaped.push_str("\\n"),
            '&' => escaped.push_str("&amp;"),
            _ if c.is_control() || reorders_text || breaks_svg => {
                escaped.push('\\');
                escaped.extend(c.escape_default());
            }
            _ => escaped.push(c),
        }
    }
    escaped
}
