#pragma once

#include "core/shapes/part_tree.h"

namespace wfrt {

// The tree over parts with these bounds, which must be finite. Parts with empty bounds are left out.
Vector<PartNode> build_part_tree(const Vector<Bounds3d>& parts);

}  // namespace wfrt
