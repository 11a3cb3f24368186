// Owners, connections, and lambdas that fail.

#include <atomic>
#include <memory>
#include <thread>

#include "game.hpp"

template <typename Owner>
constexpr bool move_only = std::is_nothrow_move_constructible_v<Owner> && std::is_nothrow_move_assignable_v<Owner> &&
                           !std::is_copy_constructible_v<Owner> && !std::is_copy_assignable_v<Owner>;
static_assert(move_only<tally::World> && move_only<tally::Host>);
static_assert(move_only<tally::Snapshot> && move_only<tally::Connection>);
static_assert(!std::is_convertible_v<tally::QuantityKey, tally::EntityRef>);
static_assert(!std::is_convertible_v<int, tally::EntityRef> && !std::is_convertible_v<void *, tally::ValueRef>);

TEST(a_world_moves_and_its_views_fail_once_it_is_gone) {
    Game game;
    tally::World moved = std::exchange(game.world, {});
    EXPECT(fails(game.world.hash(), ErrorKind::invalid_handle));
    EXPECT(game.ledger.add("p", "gold", 2).value() == 2);
    moved = tally::World::create().value();
    EXPECT(fails(game.ledger.get("p", "gold"), ErrorKind::invalid_handle));
}

TEST(a_host_takes_its_worlds_and_their_lambdas_with_it) {
    Game game;
    const auto captured = std::make_shared<int>();
    const auto watch = game.ledger.subscribe([captured](const auto &) {}).value();
    const auto gear = game.attributes.attach("p", [captured](const auto &, auto &) {}).value();
    game.attributes.set_combiner([captured](const auto &, auto) { return 1.0; }).value();
    EXPECT(captured.use_count() == 4);
    game.host = {};
    EXPECT(captured.use_count() == 1);
    EXPECT(fails(game.world.save(), ErrorKind::invalid_handle));
}

TEST(a_connection_ends_with_its_scope_unless_it_is_kept) {
    Game game;
    int scoped = 0, kept = 0, replaced = 0;
    {
        tally::Connection watch = game.ledger.subscribe([&](const auto &) { ++replaced; }).value();
        watch = game.ledger.subscribe([&](const auto &) { ++scoped; }).value();
        game.ledger.subscribe([&](const auto &) { ++kept; }).value().keep();
        game.ledger.add("p", "gold", 1).value();
    }
    game.ledger.add("p", "gold", 1).value();
    EXPECT(replaced == 0 && scoped == 1 && kept == 2);
}

TEST(a_move_only_mutable_handler_can_cancel_itself) {
    Game game;
    int seen = 0;
    tally::Connection watch;
    auto once = [&, own = std::make_unique<int>(7)](const auto &) mutable {
        watch.cancel();
        seen += *std::exchange(own, nullptr);
    };
    watch = game.ledger.subscribe(std::move(once)).value();
    game.ledger.add("p", "gold", 1).value();
    game.ledger.add("p", "gold", 1).value();
    EXPECT(seen == 7);
}

TEST(a_handler_can_destroy_its_world) {
    Game game;
    const auto watch = game.ledger.subscribe([&](const auto &) { game.world = {}; }).value();
    EXPECT(game.ledger.add("p", "gold", 1).value() == 1);
    EXPECT(fails(game.ledger.get("p", "gold"), ErrorKind::invalid_handle));
}

TEST(a_refused_lambda_is_destroyed) {
    Game game;
    const auto captured = std::make_shared<int>();
    const auto handler = [captured](const auto &) {};
    EXPECT(fails(game.ledger.subscribe(tally::QuantityFilter().only("glod"), handler), ErrorKind::unknown_id, "glod"));
    EXPECT(!game.attributes.attach(tally::EntityKey{}, [captured](const auto &, auto &) {}));
    EXPECT(!game.attributes.set_combiner(tally::EntityKey{}, [captured](const auto &, auto) { return 0.0; }));
    EXPECT(captured.use_count() == 2);
}

TEST(a_failing_handler_is_logged_and_stops_nothing) {
    Game game;
    bool reached = false;
    game.ledger.subscribe([](const auto &) { throw std::runtime_error("thrown"); }).value().keep();
    game.ledger.subscribe([](const auto &) { throw 7; }).value().keep();
    game.ledger.subscribe([&](const auto &) { return game.ledger.get("p", "returned"); }).value().keep();
    game.ledger.subscribe([&](const auto &) { reached = true; }).value().keep();
    EXPECT(game.ledger.add("p", "gold", 3).value() == 3 && reached);
    EXPECT(game.log.size() == 3 && mentions(game.log[0], "thrown") && mentions(game.log[1], "std::exception") &&
           mentions(game.log[2], "returned"));
}

TEST(a_log_that_throws_is_contained) {
    int lines = 0;
    const auto host = tally::Host::create([&](std::string_view) { throw ++lines; }).value();
    const auto world = tally::World::create(host).value();
    world.flags().subscribe([](const auto &) { throw 1; }).value().keep();
    EXPECT(world.flags().set("door", true).value() && lines == 1);
}

TEST(a_failing_provider_gives_nothing) {
    Game game;
    const auto throws = [](const tally::Query &, tally::ModifierSink &sink) {
        sink.add({1});
        throw std::runtime_error("cursed");
    };
    const auto garbles = [](const tally::Query &, tally::ModifierSink &sink) {
        sink.add({2, 0, 0, "\xff"});
        sink.add({2});
    };
    game.attributes.set_combiner(sum).value();
    game.attributes.attach("p", throws).value().keep();
    game.attributes.attach("p", garbles).value().keep();
    game.attributes.attach("p", [](const auto &, auto &sink) { sink.add({4}); }).value().keep();
    const tally::Explanation explained = game.attributes.explain("p", "speed").value();
    EXPECT(explained.value == 9 && explained.failed_providers == 2);
    EXPECT(game.log.size() == 2 && mentions(game.log[0], "cursed") && mentions(game.log[1], "UTF-8"));
}

TEST(a_failing_combiner_fails_the_read) {
    Game game;
    game.attributes.attach("p", [](const auto &, auto &sink) { sink.add({4}); }).value().keep();
    game.attributes.set_combiner([](const auto &, auto) -> double { throw std::runtime_error("thrown"); }).value();
    game.attributes.set_combiner("p", [](const auto &, auto) { return tally::failure("returned"); }).value();
    EXPECT(fails(game.attributes.get("p", "speed"), ErrorKind::callback_failed, "returned"));
    game.attributes.clear_combiner("p").value();
    EXPECT(fails(game.attributes.get("p", "speed"), ErrorKind::callback_failed, "thrown"));
    game.attributes.clear_combiner().value();
    EXPECT(fails(game.attributes.get("p", "speed"), ErrorKind::no_combiner));
}

TEST(a_result_keeps_its_own_error) {
    Game game;
    const auto first = game.ledger.get("p", "first");
    EXPECT(game.ledger.get("p", "second").value_or(-1) == -1);
    EXPECT(fails(first, ErrorKind::unknown_id, "first") && !first.error().step);
    bool thrown = false;
    try {
        first.value();
    } catch (const tally::Exception &exception) {
        thrown = exception.kind() == ErrorKind::unknown_id && mentions(exception.what(), "first");
    }
    EXPECT(thrown);
}

TEST(a_bound_world_holds_other_threads_changes_until_dispatch) {
    Game game;
    int heard = 0;
    const auto watch = game.ledger.subscribe([&](const auto &) { ++heard; }).value();
    const auto write_elsewhere = [&] { std::thread([&] { game.ledger.add("p", "gold", 1).value(); }).join(); };
    game.world.bind_thread().value();
    write_elsewhere();
    game.world.apply(tally::Transaction().add("p", "gold", 1), tally::Delivery::queued).value();
    EXPECT(heard == 0);
    game.world.dispatch().value();
    EXPECT(heard == 2);
    game.world.unbind_thread().value();
    write_elsewhere();
    EXPECT(heard == 3);
}

TEST(a_string_flag_is_read_whole_while_another_thread_rewrites_it) {
    Game game;
    const std::string brief = "a", lengthy(5000, 'b');
    std::atomic<bool> done = false;
    std::thread writer([&] {
        for (int round = 0; !done; ++round) {
            game.flags.set("motto", round % 2 ? brief : lengthy).value();
        }
    });
    bool whole = true;
    for (int round = 0; round < 5000; ++round) {
        const std::string motto = game.flags.get_string("motto", brief).value_or("failed");
        whole &= motto == brief || motto == lengthy;
    }
    done = true;
    writer.join();
    EXPECT(whole);
}

TEST(a_transaction_and_its_copy_go_on_with_names_of_their_own) {
    const Game game;
    const std::string long_name(1024, 'x');
    tally::Transaction first;
    first.add("a", "gold", 1);
    tally::Transaction second = first;
    first.add(u"b", "gold", 2).set_flag("note", long_name);
    second.add("c", "gold", 3);
    EXPECT(game.world.apply(first).ok() && game.world.apply(second).ok());
    EXPECT(game.ledger.entities().value() == Strings{"a", "b", "c"} && game.ledger.get("a", "gold").value() == 2);
    EXPECT(game.flags.get_string("note").value() == long_name);
}
