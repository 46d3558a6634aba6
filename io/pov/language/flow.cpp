// Conditions and loops.
#include <fmt/format.h>

#include "io/pov/language/directives.h"
#include "io/pov/language/expression.h"
#include "io/pov/language/limits.h"

namespace wfrt::pov {
namespace {

double read_bracketed_number(Interpreter& in) {
  if (double compiled = 0; take_compiled_condition(in, compiled)) return compiled;
  in.parser.expect('(');
  const double value = float_of(in, read_condition(in));
  in.parser.expect(')');
  return value;
}

// Skips within the innermost open directive, and returns the directive that the skip took last.
Keyword skip_branch(Interpreter& in, SkipTo goal) {
  const Token found = in.input.skip(goal);
  if (found.kind == TokenKind::end)
    fail_without_end(in, in.open_directives.back().word, in.open_directives.back().position);
  return found.directive.word;
}

void close_directive(Interpreter& in) {
  const OpenDirective open = in.open_directives.back();
  in.open_directives.pop_back();
  const Frame& frame = in.input.top();
  const bool own_frame = open.word == Keyword::macro ||
                         (open.restart && frame.kind == FrameKind::loop && frame.next->kind == TokenKind::end);
  if (!own_frame && !open.restart) return;
  if (open.frame_depth != in.input.depth()) in.parser.fail("this #end closes a directive of another file or macro");
  if (own_frame) in.leave_frame();
}

void skip_and_close(Interpreter& in) {
  skip_branch(in, SkipTo::end);
  close_directive(in);
}

OpenDirective& innermost(Interpreter& in, Keyword word) {
  if (in.open_directives.empty()) in.parser.fail(fmt::format("this #{} belongs to no open directive", spelling(word)));
  return in.open_directives.back();
}

bool read_case(Interpreter& in, Keyword word, double value) {
  if (word == Keyword::case_) return std::abs(read_bracketed_number(in) - value) < tolerance;
  in.parser.expect('(');
  const double low = read_float(in);
  in.parser.comma();
  const double high = read_float(in);
  in.parser.expect(')');
  return low <= value && value <= high;
}

// A loop in text that is being scanned is stored first, and then replayed from there.
void open_loop(Interpreter& in, Keyword word, Position position) {
  if (!in.input.top().next) {
    StoredTokens tokens = in.input.record_block();
    if (!tokens) fail_without_end(in, word, position);
    in.input.push(FrameKind::loop, position.chain, std::move(tokens));
  }
  open_directive(in, word, position);
  in.open_directives.back().restart = in.input.top().next;
}

void test_while(Interpreter& in) {
  if (!is_true(read_bracketed_number(in))) skip_and_close(in);
}

bool within_for(const OpenDirective& loop, double counter) {
  return loop.step > 0 ? counter <= loop.last + tolerance : counter >= loop.last - tolerance;
}

bool step_for(Interpreter& in, const OpenDirective& loop) {
  Value* value = loop.counter->value();
  auto* counter = value ? std::get_if<Numbers>(&value->held) : nullptr;
  if (!counter || counter->size != 1)
    in.parser.fail(loop.position, fmt::format("the loop's counter {} must stay a float", loop.counter->text));
  const double before = counter->items[0];
  counter->items[0] += loop.step;
  if (counter->items[0] == before) in.parser.fail(loop.position, "the loop's step is too small to move its counter");
  return within_for(loop, counter->items[0]);
}

}  // namespace

void fail_without_end(Interpreter& in, Keyword word, Position position) {
  in.parser.fail(position, fmt::format("this #{} has no #end", spelling(word)));
}

void open_directive(Interpreter& in, Keyword word, Position position) {
  if (in.open_directives.size() == max_open_directives)
    in.parser.fail(position, fmt::format("more than {} directives wait for their #end", max_open_directives));
  in.open_directives.push_back({word, position, in.input.depth()});
}

void run_if(Interpreter& in, Keyword word) {
  const Position position = in.last_position();
  bool holds = word == Keyword::if_ ? is_true(read_bracketed_number(in)) : read_defined(in) == (word == Keyword::ifdef);
  open_directive(in, Keyword::if_, position);
  while (!holds) {
    const Keyword branch = skip_branch(in, SkipTo::branch);
    if (branch == Keyword::end) return close_directive(in);
    holds = branch == Keyword::else_ || (branch == Keyword::elseif && is_true(read_bracketed_number(in)));
  }
}

// The branch before this one was taken. A #switch falls through; an #if is done.
void run_else(Interpreter& in, Keyword word) {
  const Keyword open = innermost(in, word).word;
  if (open == Keyword::if_) return skip_and_close(in);
  if (open != Keyword::switch_ || word != Keyword::else_)
    in.parser.fail(fmt::format("#{} has no place in a #{}", spelling(word), spelling(open)));
}

void run_switch(Interpreter& in) {
  const Position position = in.last_position();
  const double value = read_bracketed_number(in);
  open_directive(in, Keyword::switch_, position);
  for (;;) {
    const Keyword branch = skip_branch(in, SkipTo::branch);
    if (branch == Keyword::end) return close_directive(in);
    if (branch == Keyword::else_ || (branch != Keyword::elseif && read_case(in, branch, value))) return;
  }
}

void run_case(Interpreter& in, Keyword word) {
  if (innermost(in, word).word != Keyword::switch_)
    in.parser.fail(fmt::format("#{} has no place outside a #switch", spelling(word)));
  read_case(in, word, 0);
}

void run_while(Interpreter& in) {
  open_loop(in, Keyword::while_, in.last_position());
  test_while(in);
}

void run_for(Interpreter& in) {
  Parser& parser = in.parser;
  const Position position = in.last_position();
  parser.expect('(');
  Name& counter = in.take_name("the name of the loop's counter");
  parser.comma();
  const double first = parser.number();
  parser.comma();
  const double last = parser.number();
  parser.comma();
  const double step = parser.optional_number().value_or(1);
  parser.expect(')');
  if (std::abs(step) < tolerance) parser.fail(position, "the step of a #for must not be zero");

  in.symbols.assign(counter, in.symbols.local_scope(), {single(first)});
  open_loop(in, Keyword::for_, position);
  OpenDirective& loop = in.open_directives.back();
  loop.counter = &counter;
  loop.last = last;
  loop.step = step;
  if (!within_for(loop, first)) skip_and_close(in);
}

void run_break(Interpreter& in) {
  for (bool left = false; !left;) {
    left = innermost(in, Keyword::break_).word != Keyword::if_;
    skip_and_close(in);
  }
}

void run_end(Interpreter& in) {
  const OpenDirective& open = innermost(in, Keyword::end);
  if (!open.restart || open.frame_depth != in.input.depth()) return close_directive(in);
  in.check_deadline(open.position);
  if (open.word == Keyword::for_ && !step_for(in, open)) return close_directive(in);
  in.input.top().next = open.restart;
  if (open.word == Keyword::while_) test_while(in);
}

}  // namespace wfrt::pov
