-- A CS488 scene. Each level of the tree is one node, shared by the three branches of the level below.
local matte = {0, 0, 0}
local bark = gr.material({0.42, 0.28, 0.2}, matte, 1)
local blossom = gr.material({0.98, 0.55, 0.55}, {0.2, 0.2, 0.2}, 20)

local function put(parent, node, material)
  if material then node:set_material(material) end
  parent:add_child(node)
  return node
end

local tree = gr.nh_sphere('blossom', {0, 0, 0.3}, 0.62)
tree:set_material(blossom)
for level = 1, 6 do
  local fork = gr.node('fork')
  put(fork, gr.nh_cylinder('limb', {0, 0, 0}, 0.09, 1.03), bark)
  for i = 1, 3 do
    local branch = put(fork, gr.node('branch'))
    branch:add_child(tree)
    branch:scale(0.7, 0.7, 0.7)
    branch:rotate('x', 18 + 11 * i)
    branch:rotate('z', 120 * i + 47 * level)
    branch:translate(0, 0, 1)
  end
  tree = fork
end
tree:scale(1.3, 1.3, 1.3)
tree:rotate('x', -90)

local root = gr.node('root')
root:add_child(tree)
put(root, gr.nh_box('floor', {-50, -100, -50}, 100), gr.material({0.8, 0.79, 0.75}, matte, 1))
put(root, gr.nh_sphere('globe', {-2.2, 0.7, 1}, 0.7), gr.material({1, 1, 1}, {0.3, 0.3, 0.3}, 30, 'assets/planet.png'))
put(root, gr.nh_sphere('glass', {1.2, 0.5, 2.2}, 0.5), gr.material({0.3, 0.7, 0.7}, {1, 1, 1}, 90, 0.1, 0.8, 1.5))
local cone = put(root, gr.cone('cone'), gr.material({0.15, 0.55, 0.6}, {0.5, 0.5, 0.5}, 40, 0.1))
cone:scale(0.55, 0.55, 1.4)
cone:rotate('x', 90)
cone:translate(2.4, 1.4, 0.6)

gr.render(root, 'hierarchy.png', 800, 600, {0, 5.2, 9}, {0, -3.8, -9}, {0, 1, 0}, 32, {0.42, 0.43, 0.48},
          {gr.light({-8, 14, 10}, {0.72, 0.68, 0.6}, {1, 0, 0})})
