/*
 * FILE ROWS COLS NEIGHBORS cch|ch, then "row col row col" for each route on standard input. A
 * cell's byte is its price, or 0 for a wall. Prints RoutingKit's time in ms to build its index and,
 * at the best of three, to find all routes with their cells; then the cost of each, or 0 for none.
 */
#include <routingkit/contraction_hierarchy.h>
#include <routingkit/customizable_contraction_hierarchy.h>
#include <routingkit/nested_dissection.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <fstream>
#include <iostream>

namespace {

constexpr double STRAIGHT = 10000; /* its weights are whole numbers */

using clock_type = std::chrono::steady_clock;
using route = std::pair<unsigned, unsigned>;

struct graph {
    std::vector<unsigned> nodes; /* by cell */
    std::vector<float> rows, cols;
    std::vector<unsigned> tails, heads, weights;
};

double ms_since(clock_type::time_point start) {
    return std::chrono::duration<double, std::milli>(clock_type::now() - start).count();
}

graph read_graph(const char *path, int rows, int cols, int neighbors) {
    std::ifstream file(path, std::ios::binary);
    const std::vector<char> cells(std::istreambuf_iterator<char>(file), {});
    const auto price = [&](int row, int col) {
        return row < 0 || row >= rows || col < 0 || col >= cols ? 0 : cells[row * cols + col];
    };
    graph made;
    for (int cell = 0; cell < rows * cols; cell++) {
        made.nodes.push_back(made.rows.size());
        if (cells[cell]) {
            made.rows.push_back(cell / cols);
            made.cols.push_back(cell % cols);
        }
    }
    for (int cell = 0; cell < rows * cols; cell++) {
        const int row = cell / cols, col = cell % cols;
        for (int near = 0; cells[cell] && near < 9; near++) {
            const int to_row = row + near / 3 - 1, to_col = col + near % 3 - 1;
            const bool diagonal = near % 2 == 0;
            if (near == 4 || (diagonal && neighbors == 4) || !price(to_row, to_col) ||
                !price(to_row, col) || !price(row, to_col))
                continue;
            made.tails.push_back(made.nodes[cell]);
            made.heads.push_back(made.nodes[to_row * cols + to_col]);
            made.weights.push_back(
                std::lround(price(to_row, to_col) * STRAIGHT * (diagonal ? M_SQRT2 : 1)));
        }
    }
    return made;
}

template <class Query> void time_routes(Query &&query, const std::vector<route> &routes) {
    std::vector<double> costs;
    double best = INFINITY;
    for (int round = 0; round < 3; round++) {
        costs.clear();
        const auto start = clock_type::now();
        for (const auto &[from, to] : routes) {
            query.reset().add_source(from).add_target(to).run();
            costs.push_back(query.get_node_path().empty() ? 0 : query.get_distance() / STRAIGHT);
        }
        best = std::min(best, ms_since(start));
    }
    std::cout << best << '\n';
    for (const double cost : costs)
        std::cout << cost << '\n';
}

} // namespace

int main(int argc, char **argv) {
    using namespace RoutingKit;
    if (argc != 6)
        return EXIT_FAILURE;
    const int cols = std::stoi(argv[3]);
    const graph map = read_graph(argv[1], std::stoi(argv[2]), cols, std::stoi(argv[4]));
    std::vector<route> routes;
    for (int row, col, to_row, to_col; std::cin >> row >> col >> to_row >> to_col;)
        routes.emplace_back(map.nodes[row * cols + col], map.nodes[to_row * cols + to_col]);

    std::cout << std::fixed;
    const auto start = clock_type::now();
    if (std::string(argv[5]) == "ch") {
        const auto hierarchy =
            ContractionHierarchy::build(map.rows.size(), map.tails, map.heads, map.weights);
        std::cout << ms_since(start) << '\n';
        time_routes(ContractionHierarchyQuery(hierarchy), routes);
        return EXIT_SUCCESS;
    }
    const CustomizableContractionHierarchy hierarchy(
        compute_nested_node_dissection_order_using_inertial_flow(map.rows.size(), map.tails,
                                                                 map.heads, map.rows, map.cols),
        map.tails, map.heads);
    CustomizableContractionHierarchyMetric metric(hierarchy, map.weights);
    metric.customize();
    std::cout << ms_since(start) << '\n';
    time_routes(CustomizableContractionHierarchyQuery(metric), routes);
    return EXIT_SUCCESS;
}
